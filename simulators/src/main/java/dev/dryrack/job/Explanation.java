package dev.dryrack.job;

import dev.dryrack.kind.Bound;
import dev.dryrack.kind.Share;
import dev.dryrack.schema.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What a point has to say beyond its numbers. */
public record Explanation(
        List<Share> breakdown, @Nullable Bound bound, ObjectNode details, ObjectNode outputs, List<String> artifacts) {

    public static Explanation none() {
        return new Explanation(List.of(), null, Json.object(), Json.object(), List.of());
    }
}
