package dev.dryrack.analysis.accuracy;

import dev.dryrack.schema.Resources;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Published measurements of one real system, and the catalogue machine that stands for it.
 *
 * @param source the GitHub repository that the figures are from, and its commit
 * @param fitted whether any value in the catalogue was set from this system's measurements
 */
public record Reference(
        String name,
        String source,
        String licence,
        boolean fitted,
        String kind,
        String machine,
        ObjectNode overrides,
        List<Run> runs) {

    /**
     * @param along the field of the spec that differs from value to value
     * @param values pairs of that field and the measured metric
     */
    public record Run(ObjectNode spec, String metric, String along, List<ArrayNode> values) {}

    /** The table that Dryrack ships. */
    public static List<Reference> all() {
        return List.of(Resources.json("/accuracy/references.json", Reference[].class));
    }
}
