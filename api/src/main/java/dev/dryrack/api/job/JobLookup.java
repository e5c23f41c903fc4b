package dev.dryrack.api.job;

import dev.dryrack.api.access.Caller;
import dev.dryrack.api.http.Queries;
import dev.dryrack.api.http.Refusal;
import dev.dryrack.db.baseline.BaselineRepository;
import dev.dryrack.db.baseline.StoredBaseline;
import dev.dryrack.db.job.JobFilter;
import dev.dryrack.db.job.JobListing;
import dev.dryrack.db.job.JobState;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.StoredJob;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Finds the job that a user names: by its id, as {@code baseline:NAME}, or as {@code latest}, their own newest to succeed. */
@Component
public class JobLookup {
    private static final String BASELINE = "baseline:";

    private final JobStore jobs;
    private final JobListing listing;
    private final BaselineRepository baselines;

    JobLookup(JobStore jobs, JobListing listing, BaselineRepository baselines) {
        this.jobs = jobs;
        this.listing = listing;
        this.baselines = baselines;
    }

    public Optional<StoredJob> find(String id, Caller caller) {
        if (id.equals("latest")) {
            var own = new JobFilter(JobState.SUCCEEDED, null, null, null, caller.owner(), List.of(), null);
            return listing.list(own, Long.MAX_VALUE, 1).jobs().stream().findFirst();
        }
        if (id.startsWith(BASELINE) && id.indexOf('\0') < 0) {
            return baselines
                    .findById(id.substring(BASELINE.length()))
                    .map(StoredBaseline::jobId)
                    .flatMap(jobs::find);
        }
        return Queries.uuid(id).flatMap(jobs::find);
    }

    public StoredJob require(String id, Caller caller) {
        return find(id, caller).orElseThrow(() -> Refusal.notFound("job", id));
    }
}
