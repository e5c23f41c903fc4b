package dev.dryrack.api.job;

import dev.dryrack.api.http.Queries;
import dev.dryrack.db.job.JobListing;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Jobs")
class LabelController {
    public record LabelList(List<JobListing.LabelUse> items) {}

    private final JobListing listing;

    LabelController(JobListing listing) {
        this.listing = listing;
    }

    @GetMapping("/api/v1/labels")
    @Operation(summary = "List the labels that jobs have, the most recently used first")
    LabelList listLabels(@RequestParam(defaultValue = Queries.DEFAULT_LIMIT) int limit) {
        return new LabelList(listing.labels(Queries.limit(limit)));
    }
}
