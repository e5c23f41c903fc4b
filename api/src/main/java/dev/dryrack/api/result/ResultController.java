package dev.dryrack.api.result;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.api.http.Queries;
import dev.dryrack.api.job.JobLookup;
import dev.dryrack.db.job.PointStore;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.job.Point;
import dev.dryrack.job.Result;
import dev.dryrack.schema.Json;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@RestController
@RequestMapping("/api/v1/jobs/{id}")
@Tag(name = "Results")
class ResultController {
    private final JobLookup lookup;
    private final PointStore points;

    ResultController(JobLookup lookup, PointStore points) {
        this.lookup = lookup;
        this.points = points;
    }

    @GetMapping("/result")
    @Operation(summary = "Get a job's points, also while it runs")
    @Nullable
    Result getResult(
            @PathVariable String id,
            @Parameter(description = "json is paged. csv exports every point.") @RequestParam(defaultValue = "json")
                    String format,
            @RequestParam @Nullable String cursor,
            @RequestParam(defaultValue = Queries.MAX_LIMIT) int limit,
            HttpServletResponse response)
            throws IOException {
        StoredJob job = lookup.require(id);
        Format chosen = Queries.choice("format", format, Format.class);
        if (chosen == null || chosen == Format.JSON) {
            return page(job, (int) Math.min(Integer.MAX_VALUE, Queries.cursor(cursor, -1)), Queries.limit(limit));
        }
        chosen.export(job, points.all(job.id()), response);
        return null;
    }

    private Result page(StoredJob job, int after, int limit) {
        List<Point> found = points.page(job.id(), after, limit + 1);
        List<Point> page = found.subList(0, Math.min(limit, found.size()));
        String next =
                found.size() > limit ? Integer.toString(page.get(limit - 1).index()) : null;
        return new Result(job.source(), job.metrics(), page, next, summary(job), job.provenance());
    }

    private @Nullable ObjectNode summary(StoredJob job) {
        ObjectNode summary = job.summary();
        if (job.requestJson().path("require").isEmpty()) {
            return summary;
        }
        return requireNonNullElse(summary, Json.object()).set("unmet", Json.tree(points.unmet(job.id())));
    }
}
