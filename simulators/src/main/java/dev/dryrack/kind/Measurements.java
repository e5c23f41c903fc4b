package dev.dryrack.kind;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/**
 * A finished job, as an {@link Analysis} sees it.
 *
 * @param kind the name of the {@link Simulator} that would simulate the same points
 */
public record Measurements(String id, String name, String kind, Map<String, Metric> metrics, List<Sample> samples) {
    /** The warning of a point that the tool's own validation failed. */
    public static final String MARKED_WRONG = "the tool marks this row's results as wrong";

    /**
     * A point that has metrics.
     *
     * @param spec the job's spec with this point's {@code params} put in
     */
    public record Sample(ObjectNode params, ObjectNode spec, Map<String, Double> metrics, List<String> warnings) {}
}
