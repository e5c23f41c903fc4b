package dev.dryrack.cli.print;

import static java.util.stream.Collectors.joining;

import dev.dryrack.schema.Json;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A calibration's summary for people: its errors, what it moved, and what the data could not fix. */
public final class CalibrationReport {
    private static final List<Map.Entry<String, String>> ERRORS = List.of(
            Map.entry("before", "before"),
            Map.entry("physical", "physical values fitted"),
            Map.entry("after", "as saved"),
            Map.entry("largestLeftOut", "largest run, left out of the fit"));

    private CalibrationReport() {}

    public static void print(JsonNode summary, PrintWriter out) {
        boolean failed = summary.path("failed").asBoolean(false);
        if (failed) {
            out.printf("FAILED: %s.%n%n", summary.at("/warnings/0").asString());
        }
        out.printf(
                "Saved %s, from %s.%n%n",
                summary.path("machine").asString(), summary.path("base").asString());
        var errors = new Table(List.of("error", "median %", "90th percentile %", "points"));
        for (Map.Entry<String, String> row : ERRORS) {
            JsonNode error = summary.path("error").path(row.getKey());
            if (error.isObject()) {
                errors.add(List.of(
                        row.getValue(),
                        percent(error.path("median")),
                        percent(error.path("p90")),
                        error.path("points").asString()));
            }
        }
        errors.print(out);
        out.println();
        var parameters = new Table(List.of("parameter", "before", "after", "within a factor of"));
        for (JsonNode parameter : summary.path("parameters")) {
            parameters.add(List.of(
                    parameter.path("path").asString(),
                    Json.plain(parameter.path("before")),
                    Json.plain(parameter.path("after")),
                    String.format(
                            Locale.ROOT, "%.2f", parameter.path("withinFactor").asDouble())));
        }
        parameters.print(out);
        if (!summary.path("unfixed").isEmpty()) {
            out.printf(
                    "%nThe measurements could not fix: %s%n",
                    summary.path("unfixed")
                            .valueStream()
                            .map(JsonNode::asString)
                            .collect(joining(", ")));
        }
        summary.path("warnings")
                .valueStream()
                .skip(failed ? 1 : 0)
                .forEach(warning -> out.println("Warning: " + warning.asString()));
    }

    private static String percent(JsonNode share) {
        return String.format(Locale.ROOT, "%.1f", 100 * share.asDouble());
    }
}
