package dev.dryrack.job;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Json;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Doc("What the summary of a job with a goal has, whatever its kind. It is on the result's first page.")
public record GoalSummary(
        @Doc("The index of the best point that meets require, for each combination of per that has one.")
        List<Integer> best,

        Decision decision) {

    /** A job's summary with these fields added. */
    public ObjectNode addedTo(@Nullable ObjectNode summary) {
        return requireNonNullElse(summary, Json.object()).setAll(Binder.write(this));
    }

    /** From a job's summary, if it has these fields. */
    public static Optional<GoalSummary> in(@Nullable JsonNode summary) {
        return summary instanceof ObjectNode fields && fields.has("decision")
                ? Optional.of(Binder.read(
                        GoalSummary.class, Json.object().setAll(fields).retain("best", "decision"), ""))
                : Optional.empty();
    }
}
