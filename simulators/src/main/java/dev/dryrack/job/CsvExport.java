package dev.dryrack.job;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.kind.Metric;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import tools.jackson.databind.JsonNode;

/** A job's points as CSV: a heading, and a row for each. */
public final class CsvExport {
    private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@].*", Pattern.DOTALL);

    /** A swept quantity once more, as a plain number, since its own column has it in whatever units it was written in. */
    private record Amount(String path, SweptUnit unit) {
        String in(Point point) {
            return unit.count(point.params().path(path))
                    .map(count -> count.stripTrailingZeros().toPlainString())
                    .orElse("");
        }
    }

    private CsvExport() {}

    /** @param paths the keys of the points' {@code params} */
    public static void write(
            Appendable out, Origin source, List<String> paths, Collection<Metric> metrics, Iterable<Point> points)
            throws IOException {
        CSVPrinter printer = new CSVPrinter(out, CSVFormat.RFC4180);
        List<String> heading = new ArrayList<>(List.of("index"));
        paths.forEach(path -> heading.add(text(path)));
        metrics.forEach(metric -> heading.add(metric.heading()));
        heading.addAll(List.of("source", "bottleneck", "warnings", "error"));
        Iterator<Point> all = points.iterator();
        JsonNode first = all.hasNext() ? all.next().params() : Json.object();
        List<Amount> amounts = paths.stream()
                .flatMap(path -> SweptUnit.of(first.path(path)).map(unit -> new Amount(path, unit)).stream())
                .toList();
        amounts.forEach(
                amount -> heading.add(text(amount.path() + " (" + amount.unit().symbol() + ")")));
        printer.printRecord(heading);
        for (Point point : points) {
            printer.print(point.index());
            for (String path : paths) {
                JsonNode value = point.params().path(path);
                printer.print(value.isNumber() ? value.toString() : text(Json.plain(value)));
            }
            for (Metric metric : metrics) {
                printer.print(point.metrics().get(metric.name()));
            }
            printer.print(source);
            printer.print(text(point.bottleneck()));
            printer.print(text(String.join("; ", point.warnings())));
            printer.print(text(requireNonNullElse(point.error(), "")));
            for (Amount amount : amounts) {
                printer.print(amount.in(point));
            }
            printer.println();
        }
        printer.flush();
    }

    /** Keeps a spreadsheet from taking text for a formula. */
    private static String text(String cell) {
        return FORMULA.matcher(cell).matches() ? "'" + cell : cell;
    }
}
