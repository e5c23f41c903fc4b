package dev.dryrack.api.compare;

import dev.dryrack.db.baseline.StoredBaseline;
import dev.dryrack.schema.Doc;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Doc("A name for a job. baseline:NAME can stand wherever a job's id can.")
public record Baseline(String name, UUID job, String owner, Instant updatedAt) {

    public record Request(
            @Doc("A job's id, or latest for your own newest that succeeded.")
            String job) {}

    public record Page(
            List<Baseline> items,

            @Doc("The cursor of the next page, or null on the last.") @Nullable
            String next) {}

    static Baseline of(StoredBaseline stored) {
        return new Baseline(stored.name(), stored.jobId(), stored.owner(), stored.updatedAt());
    }
}
