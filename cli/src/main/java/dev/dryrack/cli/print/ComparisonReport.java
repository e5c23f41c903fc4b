package dev.dryrack.cli.print;

import dev.dryrack.job.Params;
import dev.dryrack.schema.Json;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A comparison for people: the verdict, the jobs, what differs between them, and their points. Jobs go by number. */
public final class ComparisonReport {
    private static final int MAX_CELL = 60;

    private final JsonNode comparison;
    private final List<String> numbers;

    public ComparisonReport(JsonNode comparison) {
        this.comparison = comparison;
        this.numbers = IntStream.rangeClosed(1, comparison.path("jobs").size())
                .mapToObj(job -> "job " + job)
                .toList();
    }

    public void print(PrintWriter out, boolean markdown) {
        JsonNode metric = comparison.path("metric");
        out.printf(
                Locale.ROOT,
                markdown
                        ? "### Dryrack: %s%n%n%s (%s), %s is better; tolerance %s%%%n"
                        : "Verdict: %s%n%s (%s), %s is better; tolerance %s%%%n",
                comparison.path("verdict").asString(),
                metric.path("name").asString(),
                metric.path("unit").asString(),
                metric.path("better").asString(),
                Cells.number(100 * comparison.path("tolerance").asDouble()));
        for (Table table : List.of(jobs(), differences(), rows(), crossovers(), warnings())) {
            if (!table.isEmpty()) {
                out.println();
                if (markdown) {
                    table.printMarkdown(out);
                } else {
                    table.print(out);
                }
            }
        }
    }

    private Table jobs() {
        var table = new Table(List.of("", "name", "source", "verdict", "why"));
        for (int i = 0; i < numbers.size(); i++) {
            JsonNode job = comparison.path("jobs").path(i);
            table.add(List.of(
                    numbers.get(i),
                    job.path("name").asString(),
                    job.path("source").asString(),
                    comparison.path("verdicts").path(i).asString(),
                    comparison.path("reasons").path(i).asString()));
        }
        return table;
    }

    private Table differences() {
        var table =
                new Table(Stream.concat(Stream.of("input"), numbers.stream()).toList());
        for (JsonNode difference : comparison.path("differences")) {
            Stream<String> values = difference.path("values").valueStream().map(ComparisonReport::brief);
            table.add(Stream.concat(Stream.of(difference.path("path").asString()), values)
                    .toList());
        }
        return table;
    }

    private Table rows() {
        List<String> paths =
                comparison.path("on").valueStream().map(JsonNode::asString).toList();
        List<String> headings = new ArrayList<>(paths);
        headings.addAll(numbers);
        numbers.stream().skip(1).forEach(job -> headings.add(job + " / job 1"));
        var table = new Table(headings);
        for (JsonNode row : comparison.path("rows")) {
            List<String> cells = new ArrayList<>();
            paths.forEach(path -> cells.add(Params.cell(path, row.path("params").path(path))));
            row.path("values").forEach(value -> cells.add(value.isNull() ? "" : Cells.number(value.asDouble())));
            row.path("ratios")
                    .valueStream()
                    .skip(1)
                    .forEach(ratio ->
                            cells.add(ratio.isNull() ? "" : String.format(Locale.ROOT, "%.3f", ratio.asDouble())));
            table.add(cells);
        }
        return table;
    }

    private Table crossovers() {
        var table = new Table(List.of("crossover", "near", "better below", "better above"));
        for (JsonNode crossover : comparison.path("crossovers")) {
            String others = crossover.path("params").isEmpty() ? "" : " at " + crossover.path("params");
            table.add(List.of(
                    crossover.path("path").asString() + others,
                    Cells.number(crossover.path("at").asDouble()),
                    numbers.get(crossover.path("betterBelow").asInt()),
                    numbers.get(crossover.path("betterAbove").asInt())));
        }
        return table;
    }

    private Table warnings() {
        var table = new Table(List.of("warning"));
        comparison.path("warnings").forEach(warning -> table.add(List.of(warning.asString())));
        return table;
    }

    private static String brief(JsonNode value) {
        String text = value.isNull() ? "" : Json.plain(value);
        return text.length() > MAX_CELL ? text.substring(0, MAX_CELL) + "..." : text;
    }
}
