package dev.dryrack.cli.print;

import static java.util.stream.Collectors.joining;

import dev.dryrack.job.GoalSummary;
import dev.dryrack.job.Params;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** A result for people to read: a row for each point, each distinct warning once, and where the numbers come from. */
public final class ResultTable {
    private static final int SIGNIFICANT_DIGITS = 3;
    private static final int MOST_DECIMALS = 9;
    private static final int MOST_INDICES = 5;
    private static final int MOST_WARNINGS = 20;

    private record Column(String heading, String unit, Function<JsonNode, String> cell) {}

    private final JsonNode result;
    private final JsonNode points;

    /** @param result as the API gives it, with all its points */
    public ResultTable(JsonNode result) {
        this.result = result;
        this.points = result.path("points");
    }

    public void print(PrintWriter out) {
        printAnswer(out);
        if (points.isEmpty()) {
            return;
        }
        List<Column> columns = columns();
        var table = new Table(columns.stream().map(Column::heading).toList());
        table.subheadings(columns.stream().map(Column::unit).toList());
        for (JsonNode point : points) {
            table.add(columns.stream().map(column -> column.cell().apply(point)).toList());
        }
        table.print(out);
        out.println();
        printWarnings(out);
        out.println(provenance());
    }

    private void printAnswer(PrintWriter out) {
        JsonNode summary = result.path("summary");
        List<String> lines = GoalSummary.in(summary)
                .map(goal -> goal.decision().sentences())
                .orElseGet(() -> summary.path("headline").asStringOpt().stream().toList());
        lines.forEach(line -> out.println(line.replaceAll("\\p{Cc}", "?")));
        if (!lines.isEmpty()) {
            out.println();
        }
    }

    private List<Column> columns() {
        List<Column> columns = new ArrayList<>();
        columns.add(new Column("#", "", point -> point.path("index").asString()));
        points.valueStream()
                .flatMap(point -> point.path("params").propertyNames().stream())
                .distinct()
                .forEach(path -> columns.add(new Column(
                        Params.heading(path),
                        "",
                        point -> Params.cell(path, point.path("params").path(path)))));
        result.path("metrics").forEachEntry((name, metric) -> columns.add(metric(name, metric)));
        columns.add(new Column(
                "bottleneck",
                "",
                point -> point.hasNonNull("error")
                        ? "error: " + point.get("error").asString()
                        : point.path("bottleneck").asString("")));
        return columns;
    }

    /** The whole column has the decimals that its smallest value needs, so that the points line up. */
    private Column metric(String name, JsonNode metric) {
        double[] values = points.valueStream()
                .mapToDouble(point -> Math.abs(point.path("metrics").path(name).asDouble(0)))
                .filter(value -> value > 0)
                .sorted()
                .toArray();
        int decimals = decimals(values);
        return new Column(name, metric.path("unit").asString(""), point -> {
            JsonNode value = point.path("metrics").path(name);
            return value.isNumber()
                    ? BigDecimal.valueOf(value.asDouble())
                            .setScale(decimals, RoundingMode.HALF_UP)
                            .toPlainString()
                    : "";
        });
    }

    private static int decimals(double[] ascending) {
        if (Arrays.stream(ascending).allMatch(value -> value == Math.rint(value))) {
            return 0;
        }
        int wanted = SIGNIFICANT_DIGITS - 1 - (int) Math.floor(Math.log10(ascending[0]));
        return Math.max(1, Math.min(MOST_DECIMALS, wanted));
    }

    private void printWarnings(PrintWriter out) {
        Map<String, List<String>> indices = new LinkedHashMap<>();
        for (JsonNode point : points) {
            for (JsonNode warning : point.path("warnings")) {
                indices.computeIfAbsent(warning.asString(), text -> new ArrayList<>())
                        .add(point.path("index").asString());
            }
        }
        indices.entrySet().stream()
                .limit(MOST_WARNINGS)
                .forEach(warning -> out.println("Warning (" + which(warning.getValue()) + "): " + warning.getKey()));
        if (indices.size() > MOST_WARNINGS) {
            out.println("--format csv has all " + indices.size() + " warnings.");
        }
    }

    private static String which(List<String> indices) {
        return indices.size() > MOST_INDICES ? indices.size() + " points" : "#" + String.join(", #", indices);
    }

    private String provenance() {
        JsonNode provenance = result.path("provenance");
        String machines = provenance
                .path("machines")
                .valueStream()
                .map(JsonNode::asString)
                .collect(joining(", "));
        return "These numbers are %s%s (Dryrack %s, model version %s)."
                .formatted(
                        result.path("source").asString(),
                        machines.isEmpty() ? "" : ", for " + machines,
                        provenance.path("version").asString(),
                        provenance.path("modelVersion").asString());
    }
}
