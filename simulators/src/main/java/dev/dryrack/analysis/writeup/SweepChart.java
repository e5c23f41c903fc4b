package dev.dryrack.analysis.writeup;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.dryrack.analysis.report.Bars;
import dev.dryrack.analysis.report.Chart;
import dev.dryrack.analysis.report.Document;
import dev.dryrack.job.Params;
import dev.dryrack.job.Sampling;
import dev.dryrack.job.SweptUnit;
import dev.dryrack.kind.Metric;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Draws values over a sweep: as lines along its longest numeric path, or as bars if it has none. */
final class SweepChart {
    private static final int MAX_LINES = 12;
    private static final int MAX_BARS = 40;
    private static final int MAX_DOTS = 120;

    /**
     * @param owner what tells it from values at the same params, such as its job; it may be empty
     * @param band its two ends, or empty
     */
    record Value(String owner, ObjectNode params, double value, List<Double> band, Document.Tone tone) {
        Chart.Dot at(double x) {
            return band.isEmpty() ? new Chart.Dot(x, value) : new Chart.Dot(x, value, band.get(0), band.get(1));
        }
    }

    private SweepChart() {}

    static Document.Block of(Metric metric, List<Value> values) {
        return along(values)
                .<Document.Block>map(path -> lines(metric, path, values))
                .orElseGet(() -> bars(metric, values));
    }

    private static Optional<String> along(List<Value> values) {
        ToDoubleFunction<String> length = path -> (double) values.stream()
                .map(value -> value.params().path(path))
                .distinct()
                .count();
        return values.stream()
                .limit(1)
                .flatMap(value -> value.params().propertyNames().stream())
                .filter(path -> values.stream()
                        .allMatch(value ->
                                Params.amount(value.params().path(path)).isPresent()))
                .max(Comparator.comparingDouble(length))
                .filter(path -> length.applyAsDouble(path) > 2 && formsLines(path, values));
    }

    /** Paths that move together would give a line of one dot for each point. */
    private static boolean formsLines(String path, List<Value> values) {
        return values.size() > MAX_BARS || 2 * linesAlong(path, values).size() <= values.size();
    }

    private static Map<String, List<Value>> linesAlong(String path, List<Value> values) {
        return values.stream()
                .collect(groupingBy(
                        value -> name(value.owner(), value.params().deepCopy().without(path)),
                        LinkedHashMap::new,
                        toList()));
    }

    private static Chart lines(Metric metric, String path, List<Value> values) {
        Map<String, List<Value>> lines = linesAlong(path, values);
        Ruler ruler = Ruler.of(path, values.get(0).params().path(path));
        List<Chart.Series> series = lines.entrySet().stream()
                .limit(MAX_LINES)
                .map(line -> new Chart.Series(
                        line.getKey().isEmpty() ? metric.name() : line.getKey(),
                        Document.Tone.PLAIN,
                        true,
                        Sampling.of(line.getValue(), MAX_DOTS).stream()
                                .map(value -> value.at(
                                        Params.amount(value.params().path(path)).orElseThrow() / ruler.one()))
                                .toList()))
                .toList();
        List<Chart.Dot> dots =
                series.stream().flatMap(one -> one.dots().stream()).toList();
        return new Chart(
                metric.name() + " by " + Params.heading(path) + shown(series.size(), lines.size(), "lines"),
                Params.isSize(path)
                        ? new Chart.Axis(ruler.label(), Chart.Scale.BYTES)
                        : Chart.Axis.suiting(ruler.label(), dots.stream().mapToDouble(Chart.Dot::x)),
                Chart.Axis.suiting(metric.heading(), dots.stream().mapToDouble(Chart.Dot::y)),
                series);
    }

    /** How a swept path goes on an axis: {@code one} is its unit there, in its dimension's base unit. */
    record Ruler(String label, double one) {
        static Ruler of(String path, JsonNode sample) {
            return SweptUnit.of(sample)
                    .map(unit -> new Ruler(
                            Params.heading(path) + " (" + unit.symbol() + ")",
                            unit.size().doubleValue()))
                    .orElse(new Ruler(Params.heading(path), 1));
        }
    }

    private static Bars bars(Metric metric, List<Value> values) {
        List<Bars.Bar> bars = values.stream()
                .limit(MAX_BARS)
                .map(value -> new Bars.Bar(name(value.owner(), value.params()), value.value(), value.tone()))
                .toList();
        return new Bars(metric.name() + shown(bars.size(), values.size(), "values"), metric.heading(), bars);
    }

    /** Text values speak for themselves, and numbers need their path's last name. */
    private static String name(String owner, ObjectNode params) {
        return Stream.concat(Stream.of(owner), params.propertyStream().map(param -> {
                    String cell = Params.cell(param.getKey(), param.getValue());
                    boolean isName = param.getValue().isString()
                            && Params.amount(param.getValue()).isEmpty();
                    return isName ? cell : param.getKey().replaceFirst(".*\\.", "") + " " + cell;
                }))
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }

    private static String shown(int shown, int all, String what) {
        return shown == all ? "" : " (the first " + shown + " of " + all + " " + what + ")";
    }
}
