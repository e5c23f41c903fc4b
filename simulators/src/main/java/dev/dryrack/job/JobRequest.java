package dev.dryrack.job;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Range;
import dev.dryrack.schema.Violation;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a user asks for. Its spec and overrides are checked by {@link JobPlan}, once the sweep is put in. */
public record JobRequest(
        @Doc("What to call the job.") @Nullable String name,
        @Doc("The question that it answers.") @Nullable String description,
        @Doc("The kind of job.") String kind,
        @Doc("The machine: NAME or NAME@VERSION.") @Nullable String machine,

        @Doc("A JSON merge patch on the machine.") @Default("{}")
        ObjectNode overrides,

        @Doc("The workload.") @Default("{}") ObjectNode spec,

        @Doc("Maps machine, spec.* and overrides.* paths to a list, or to a range {from, to, factor or step}. In a list"
                + " of such maps each is one axis, whose paths move together.")
        @Default("[]")
        JsonNode sweep,

        @Doc("Text to find and group jobs by.") @Default("{}")
        Map<String, String> labels,

        @Doc("Higher runs first. Above 0 is for admins.") @Default("0") @Range(min = -10, max = 10)
        int priority,

        @Doc("Limits on metrics, such as {\"time\": {\"max\": \"16.6 ms\"}}.") @Default("{}")
        Map<String, Requirement> require,

        @Doc("The question to answer, such as {\"minimize\": \"price\"}.") @Nullable
        Goal goal) {

    private static final int MAX_LABELS = 32;

    public JobRequest {
        Names.requirePlainText("/name", requireNonNullElse(name, ""), 200);
        Names.requirePlainText("/description", requireNonNullElse(description, ""), 2000);
        if (labels.size() > MAX_LABELS) {
            throw new InvalidInputException("/labels", "expected at most " + MAX_LABELS + " labels");
        }
        labels.forEach((key, value) -> {
            String pointer = Violation.child("/labels", key);
            Names.requirePlainText(pointer, key, 100);
            Names.requirePlainText(pointer, value, 200);
            if (key.isEmpty()) {
                throw new InvalidInputException(pointer, "a label needs a key");
            }
        });
    }

    public static JobRequest fromJson(JsonNode json) {
        return Binder.read(JobRequest.class, json, "");
    }

    /** Its name, or else what it runs. */
    public String title() {
        return requireNonNullElse(name, kind + (machine == null ? "" : " on " + machine));
    }

    /** The form that jobs store and return. Its sweep is a list of axes, which does not depend on the order of keys. */
    public ObjectNode toJson() {
        return Binder.write(JobRequest.class, this).set("sweep", Sweep.axesOf(sweep));
    }
}
