package dev.dryrack.api.job;

import dev.dryrack.db.job.StoredJob;
import dev.dryrack.schema.Doc;

@Doc("In points.")
public record Progress(int done, int total) {
    static Progress of(StoredJob job) {
        return new Progress(job.done(), job.total());
    }
}
