package dev.dryrack.analysis.calibration;

import static java.util.Objects.requireNonNull;

import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.prediction.Predictor;
import dev.dryrack.schema.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * One measured number.
 *
 * @param spec with its defaults written out
 * @param where the fields of the spec that name the workload, as against its size and scale
 */
record Observation(
        String job,
        ObjectNode params,
        Simulator<?, ?> simulator,
        ObjectNode spec,
        ObjectNode where,
        Metric metric,
        double value) {
    private static final List<String> SIZE_FIELDS = List.of("bytes", "totalBytes");
    /** These choose how a point is worked out, and not what it is. */
    private static final List<String> METHOD_FIELDS = List.of("fidelity", "target", "device");

    /** One of a sample's metrics: the mean time where there is one, since the slowest rank's is noisier. */
    static Optional<Observation> of(Measurements job, Measurements.Sample sample, Simulator<?, ?> simulator) {
        ObjectNode spec = Predictor.resolve(simulator, sample.spec().deepCopy().without(METHOD_FIELDS));
        ObjectNode where = Json.object();
        spec.propertyStream()
                .filter(field -> field.getValue().isString() && !METHOD_FIELDS.contains(field.getKey()))
                .forEach(field -> where.set(field.getKey(), field.getValue()));
        return job.metrics().values().stream()
                .filter(metric -> sample.metrics().getOrDefault(metric.name(), 0.0) > 0)
                .min(Comparator.comparing(metric -> !metric.name().equals("meanTime")))
                .map(metric -> new Observation(
                        job.id(),
                        sample.params(),
                        simulator,
                        spec,
                        where,
                        metric,
                        requireNonNull(sample.metrics().get(metric.name()))));
    }

    /** Observations of one workload have equal groups. */
    List<Object> group() {
        return List.of(simulator.name(), where);
    }

    Optional<String> sizeField() {
        return SIZE_FIELDS.stream().filter(spec::has).findFirst();
    }

    double size() {
        return sizeField().map(field -> spec.get(field).asDouble()).orElse(0.0);
    }

    int nodes() {
        return spec.path("nodes").asInt(1);
    }

    long ranks() {
        return (long) nodes() * spec.path("ranksPerNode").asInt(1);
    }

    /** The log of how much slower the measurement is than an outcome. */
    double slowness(Outcome outcome) {
        double ratio = Math.log(value / Math.max(Double.MIN_NORMAL, outcome.metric(metric.name())));
        return Math.max(-20, Math.min(20, metric.better() == Metric.Better.LOWER ? ratio : -ratio));
    }

    Observation with(String field, String choice) {
        return new Observation(job, params, simulator, spec.deepCopy().put(field, choice), where, metric, value);
    }
}
