package dev.dryrack.prediction;

import dev.dryrack.kind.Bound;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Share;
import dev.dryrack.machine.Calibrated;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Applies a machine's calibration to what its model gave, and says so. */
final class Corrections {
    private Corrections() {}

    /** @param spec with its defaults written out */
    static Outcome apply(Calibrated calibration, String kind, ObjectNode spec, Outcome outcome) {
        Outcome corrected = calibration.corrections().stream()
                .filter(curve -> curve.kind().equals(kind) && Calibrated.matches(curve.where(), spec))
                .filter(curve -> spec.has(curve.along())
                        && curve.withinNode() == (spec.path("nodes").asInt(1) == 1))
                .findFirst()
                .map(curve ->
                        slowed(outcome, curve.factorAt(spec.get(curve.along()).asDouble())))
                .orElse(outcome);
        return calibration.covers().stream()
                .filter(coverage -> coverage.kind().equals(kind) && Calibrated.matches(coverage.where(), spec))
                .findFirst()
                .map(coverage -> withBand(corrected, coverage, spec, calibration.extrapolationError()))
                .orElseGet(() -> noted(
                        corrected,
                        "beyond the calibrated range: this workload was not among the measurements",
                        Json.object()));
    }

    private static Outcome slowed(Outcome outcome, double factor) {
        Map<Metric, Double> metrics = new LinkedHashMap<>();
        outcome.metrics()
                .forEach((metric, value) -> metrics.put(
                        metric,
                        switch (metric.unit()) {
                            case "us" -> value * factor;
                            case "GB/s" -> value / factor;
                            default -> value;
                        }));
        List<Share> breakdown = new ArrayList<>(outcome.breakdown());
        breakdown.add(new Share(
                "calibration's correction",
                (factor - 1) * breakdown.stream().mapToDouble(Share::time).sum()));
        Bound bound = outcome.bound();
        Outcome scaled = new Outcome(
                metrics,
                outcome.bottleneck(),
                breakdown,
                bound == null ? null : new Bound(bound.name(), bound.time(), bound.ratio() * factor),
                outcome.warnings(),
                outcome.details(),
                outcome.outputs(),
                outcome.artifacts(),
                outcome.decidedBy());
        return noted(
                scaled,
                "uses a correction curve from calibration, on top of the model",
                Json.object().put("correction", factor));
    }

    /** The error was measured one doubling out. Further doublings are taken to add errors that are independent. */
    private static Outcome withBand(
            Outcome outcome, Calibrated.Coverage coverage, ObjectNode spec, @Nullable Double error) {
        List<String> beyond = new ArrayList<>();
        double doublings = 0;
        for (Map.Entry<String, Calibrated.Span> entry : coverage.spans().entrySet()) {
            Calibrated.Span span = entry.getValue();
            double value = spec.path(entry.getKey()).asDouble(span.min());
            if (value < span.min() || value > span.max()) {
                beyond.add(String.format(
                        Locale.ROOT, "%s was measured from %.0f to %.0f", entry.getKey(), span.min(), span.max()));
                doublings += Math.abs(Math.log(
                                Math.max(1, value) / Math.max(1, value < span.min() ? span.min() : span.max())))
                        / Math.log(2);
            }
        }
        if (beyond.isEmpty()) {
            return outcome;
        }
        String warning = "beyond the calibrated range: " + String.join(", ", beyond);
        if (error == null) {
            return noted(
                    outcome,
                    warning + "; the error is not known, since no run could be left out to try it",
                    Json.object());
        }
        double spread = Math.pow(1 + error, Math.sqrt(Math.max(1, doublings)));
        ObjectNode details = Json.object();
        details.putObject("errorBand").put("lowFactor", 1 / spread).put("highFactor", spread);
        return noted(
                outcome,
                String.format(Locale.ROOT, "%s; expect %.2f to %.2f times this", warning, 1 / spread, spread),
                details);
    }

    private static Outcome noted(Outcome outcome, String warning, ObjectNode details) {
        return new Outcome(
                outcome.metrics(),
                outcome.bottleneck(),
                outcome.breakdown(),
                outcome.bound(),
                Stream.concat(outcome.warnings().stream(), Stream.of(warning)).toList(),
                outcome.details().deepCopy().setAll(details),
                outcome.outputs(),
                outcome.artifacts(),
                outcome.decidedBy());
    }
}
