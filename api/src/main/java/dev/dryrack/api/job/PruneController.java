package dev.dryrack.api.job;

import dev.dryrack.api.access.Caller;
import dev.dryrack.api.http.Body;
import dev.dryrack.db.file.FileStore;
import dev.dryrack.db.job.Pruning;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@Tag(name = "Jobs")
class PruneController {
    /** An upload may be waiting for the job that will use it. */
    private static final Duration UPLOAD_GRACE = Duration.ofDays(1);

    record PruneRequest(
            @Doc("Jobs that ended longer ago than this go.") @Range(min = 0, max = 36500)
            double olderThanDays) {}

    record Pruned(int jobs, int files) {}

    private final Pruning pruning;
    private final FileStore files;

    PruneController(Pruning pruning, FileStore files) {
        this.pruning = pruning;
        this.files = files;
    }

    @PostMapping("/api/v1/jobs/prune")
    @Operation(
            summary = "Delete old jobs",
            description =
                    "An admin prunes everyone's jobs, and the files that no job holds; a user prunes their own jobs."
                            + " Baselines' jobs stay, and so does whatever a job that stays needs.")
    Pruned pruneJobs(
            @Body(type = PruneRequest.class, example = "{\"olderThanDays\": 3650}") JsonNode body, Caller caller) {
        double days = Binder.read(PruneRequest.class, body, "").olderThanDays();
        Instant now = Instant.now();
        Instant cutoff = now.minusSeconds(Math.round(days * Duration.ofDays(1).toSeconds()));
        int jobs = pruning.deleteEndedBefore(cutoff, caller.admin() ? "" : caller.owner());
        return new Pruned(
                jobs, caller.admin() ? files.prune(Collections.min(List.of(cutoff, now.minus(UPLOAD_GRACE)))) : 0);
    }
}
