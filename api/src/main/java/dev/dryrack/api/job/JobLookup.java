package dev.dryrack.api.job;

import dev.dryrack.api.http.Refusal;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.StoredJob;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Finds the job that a user names. */
@Component
public class JobLookup {
    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final JobStore jobs;

    JobLookup(JobStore jobs) {
        this.jobs = jobs;
    }

    public Optional<StoredJob> find(String id) {
        return ID.matcher(id).matches() ? jobs.find(UUID.fromString(id)) : Optional.empty();
    }

    public StoredJob require(String id) {
        return find(id).orElseThrow(() -> Refusal.notFound("job", id));
    }
}
