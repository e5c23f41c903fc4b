package dev.dryrack.job;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

@Doc("What the summary of a job with require has, whatever its kind.")
public record RequirementsSummary(
        @Doc("The indices of the points that miss it.") List<Integer> unmet) {
    /** A job's summary with these fields added. */
    public ObjectNode addedTo(@Nullable ObjectNode summary) {
        return requireNonNullElse(summary, Json.object()).setAll(Binder.write(this));
    }
}
