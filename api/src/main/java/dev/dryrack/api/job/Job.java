package dev.dryrack.api.job;

import dev.dryrack.db.job.JobState;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.job.Origin;
import dev.dryrack.schema.Doc;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

@Doc("A job and how far it has come.")
public record Job(
        UUID id,
        String name,
        String kind,

        @Doc("Whether its numbers are simulated, measured or imported.")
        Origin source,

        JobState state,
        String owner,
        Map<String, String> labels,
        Progress progress,

        @Doc("How many of its points miss its require.") int unmet,

        @Doc("That of a check that has ended.") @Nullable String verdict,

        @Doc("What was asked for. It can be submitted again as it stands.")
        ObjectNode request,

        @Doc("The NAME@VERSION that it ran on, by the name that the request has for the machine.")
        Map<String, String> machines,

        @Doc("Those of its result's provenance, such as device, hosts, measuredAt and the warnings of its import.")
        Map<String, String> details,

        @Doc("Why it failed.") @Nullable String error,
        Instant createdAt,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt) {

    public static Job of(StoredJob job) {
        ObjectNode request = job.requestJson();
        Map<String, String> labels = new LinkedHashMap<>();
        request.path("labels").forEachEntry((key, value) -> labels.put(key, value.stringValue()));
        return new Job(
                job.id(),
                job.name(),
                job.kind(),
                job.source(),
                job.state(),
                job.owner(),
                labels,
                Progress.of(job),
                job.unmet(),
                job.verdict(),
                request,
                job.machines(),
                job.provenance().details(),
                job.error(),
                job.createdAt(),
                job.startedAt(),
                job.finishedAt());
    }
}
