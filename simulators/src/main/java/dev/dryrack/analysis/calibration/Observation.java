package dev.dryrack.analysis.calibration;

import static java.util.Objects.requireNonNull;

import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.kind.Workload;
import dev.dryrack.prediction.Predictor;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * One measured number.
 *
 * @param spec with its defaults written out
 */
record Observation(
        String job,
        ObjectNode params,
        Simulator<?, ?> simulator,
        ObjectNode spec,
        Workload workload,
        Metric metric,
        double value) {
    /** One of a sample's metrics: the mean time where there is one, since the slowest rank's is noisier. */
    static Optional<Observation> of(Measurements job, Measurements.Sample sample, Simulator<?, ?> simulator) {
        ObjectNode spec = Predictor.resolve(simulator, sample.spec().deepCopy().without(simulator.methodFields()));
        Workload workload = Predictor.describe(simulator, spec);
        return job.metrics().values().stream()
                .filter(metric -> sample.metrics().getOrDefault(metric.name(), 0.0) > 0)
                .min(Comparator.comparing(metric -> !metric.name().equals("meanTime")))
                .map(metric -> new Observation(
                        job.id(),
                        sample.params(),
                        simulator,
                        spec,
                        workload,
                        metric,
                        requireNonNull(sample.metrics().get(metric.name()))));
    }

    /** Observations of one workload have equal groups. */
    List<Object> group() {
        return List.of(simulator.name(), where());
    }

    /** The fields of the spec that name the workload. */
    ObjectNode where() {
        return workload.name();
    }

    Optional<String> sizeField() {
        return Optional.ofNullable(workload.size()).map(Workload.Size::field);
    }

    int nodes() {
        return workload.nodes();
    }

    long ranks() {
        return workload.ranks();
    }

    /** The log of how much slower the measurement is than an outcome. */
    double slowness(Outcome outcome) {
        double ratio = Math.log(value / Math.max(Double.MIN_NORMAL, outcome.metric(metric.name())));
        return Math.max(-20, Math.min(20, metric.better() == Metric.Better.LOWER ? ratio : -ratio));
    }

    Observation with(String field, String choice) {
        return new Observation(job, params, simulator, spec.deepCopy().put(field, choice), workload, metric, value);
    }
}
