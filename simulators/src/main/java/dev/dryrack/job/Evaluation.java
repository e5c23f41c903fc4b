package dev.dryrack.job;

import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * All that running a point gave.
 *
 * @param metrics the definitions of the point's metrics
 * @param unmet whether it misses the job's {@code require}
 */
public record Evaluation(
        Point point, Explanation explanation, List<Metric> metrics, List<Artifact> artifacts, boolean unmet) {

    /** A point that was not simulated here, such as one read from a log. */
    public static Evaluation of(int index, ObjectNode params, Outcome outcome) {
        return of(index, params, outcome, List.of(), new Requirements(Map.of(), List.of()));
    }

    static Evaluation of(
            int index, ObjectNode params, Outcome outcome, List<String> moreWarnings, Requirements requirements) {
        Map<String, Double> values = new LinkedHashMap<>();
        outcome.metrics().forEach((metric, value) -> {
            // JSON has no infinity, which is the rate of a transfer that takes no time.
            if (Double.isFinite(value)) {
                values.put(metric.name(), value);
            }
        });
        List<String> missed = requirements.missedBy(values);
        List<String> warnings = Stream.of(outcome.warnings(), moreWarnings, missed)
                .flatMap(List::stream)
                .toList();
        List<String> artifacts =
                outcome.artifacts().stream().map(Artifact::name).toList();
        return new Evaluation(
                new Point(index, params, values, outcome.bottleneck(), warnings, null),
                new Explanation(outcome.breakdown(), outcome.bound(), outcome.details(), outcome.outputs(), artifacts),
                List.copyOf(outcome.metrics().keySet()),
                outcome.artifacts(),
                !missed.isEmpty());
    }

    /** A copy that lets go of whatever the artifacts are made from, which may be whole images. */
    public Evaluation withoutArtifacts() {
        return new Evaluation(point, explanation, metrics, List.of(), unmet);
    }

    static Evaluation failed(int index, ObjectNode params, String error, boolean unmet) {
        return new Evaluation(
                new Point(index, params, Map.of(), "", List.of(), error),
                Explanation.none(),
                List.of(),
                List.of(),
                unmet);
    }
}
