package dev.dryrack.api.result;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.analysis.acceptance.AcceptanceReport;
import dev.dryrack.analysis.acceptance.JUnitReport;
import dev.dryrack.analysis.check.Check;
import dev.dryrack.analysis.check.CheckSummary;
import dev.dryrack.analysis.report.Document;
import dev.dryrack.analysis.report.Html;
import dev.dryrack.analysis.report.Markdown;
import dev.dryrack.analysis.writeup.ResultDocument;
import dev.dryrack.api.access.Caller;
import dev.dryrack.api.http.Downloads;
import dev.dryrack.api.http.Queries;
import dev.dryrack.api.http.Refusal;
import dev.dryrack.api.job.JobLookup;
import dev.dryrack.db.job.JobPlans;
import dev.dryrack.db.job.PointStore;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.job.CiExports;
import dev.dryrack.job.CsvExport;
import dev.dryrack.job.Point;
import dev.dryrack.job.RequirementsSummary;
import dev.dryrack.job.Result;
import dev.dryrack.job.Sampling;
import dev.dryrack.job.Sweep;
import dev.dryrack.kind.Metric;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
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

    private final JobPlans plans;
    private final Kinds kinds;

    ResultController(JobLookup lookup, PointStore points, JobPlans plans, Kinds kinds) {
        this.plans = plans;
        this.kinds = kinds;
        this.lookup = lookup;
        this.points = points;
    }

    @GetMapping("/result")
    @Operation(summary = "Get a job's points, also while it runs")
    @Nullable
    Result getResult(
            @PathVariable String id,
            @Parameter(
                            description =
                                    "json is paged. csv, bmf (Bencher) and github (github-action-benchmark) export every point;"
                                            + " the last two give 409 unless every point succeeded. html is a report in one file, markdown is the same as text, and junit is for a check.")
                    @RequestParam(defaultValue = "json")
                    String format,
            @Parameter(description = "For github, the one metric to export. By default the first.")
                    @RequestParam
                    @Nullable
                    String metric,
            @Parameter(
                            description =
                                    "In place of pages, thins the sweep to a grid of at most this many points, for a chart.")
                    @RequestParam
                    @Nullable
                    Integer sample,
            @RequestParam @Nullable String cursor,
            @RequestParam(defaultValue = Queries.MAX_LIMIT) int limit,
            Caller caller,
            HttpServletResponse response)
            throws IOException {
        StoredJob job = lookup.require(id, caller);
        Format chosen = requireNonNullElse(Queries.choice("format", format, Format.class), Format.JSON);
        if (chosen == Format.BMF || chosen == Format.GITHUB) {
            // A gate that reads these compares only the names that it is given.
            points.flawOf(job).ifPresent(flaw -> {
                throw new Refusal(HttpStatus.CONFLICT, "a gate would pass what this job lacks: " + flaw);
            });
        }
        switch (chosen) {
            case JSON -> {
                return sample == null
                        ? page(job, (int) Math.min(Integer.MAX_VALUE, Queries.cursor(cursor, -1)), Queries.limit(limit))
                        : sample(job, Queries.sample(sample));
            }
            case CSV ->
                CsvExport.write(
                        Downloads.open(job.id().toString(), "csv", response),
                        job.source(),
                        job.paths(),
                        job.metrics().values(),
                        points.all(job.id()));
            case BMF ->
                CiExports.bencher(
                        Downloads.open(job.id().toString(), "json", response),
                        job.name(),
                        job.metrics().values(),
                        points.all(job.id()));
            case GITHUB -> {
                Metric exported = metric(job, metric);
                CiExports.github(
                        Downloads.open(job.id().toString(), "json", response),
                        job.name(),
                        job.source(),
                        exported,
                        points.all(job.id()));
            }
            case HTML -> Html.write(report(job), Downloads.open(job.id().toString(), "html", response));
            case MARKDOWN -> Markdown.write(report(job), Downloads.open(job.id().toString(), "md", response));
            case JUNIT -> {
                CheckSummary summary = checkSummary(job);
                JUnitReport.write(summary, Downloads.open(job.id().toString(), "xml", response));
            }
        }
        return null;
    }

    private Result page(StoredJob job, int after, int limit) {
        List<Point> found = points.page(job.id(), after, limit + 1);
        List<Point> page = found.subList(0, Math.min(limit, found.size()));
        return result(
                job,
                page,
                found.size() > limit ? Integer.toString(page.get(limit - 1).index()) : null,
                after < 0);
    }

    private Result sample(StoredJob job, int count) {
        Sweep sweep = new Sweep(job.request().sweep(), Math.max(1, job.total()));
        List<Integer> axes = sweep.size() == job.total() ? sweep.axisSizes() : List.of(job.total());
        return result(job, points.at(job.id(), Sampling.grid(axes, count)), null, true);
    }

    /** @param first whether to answer the goal, which reads every point, and so is not done again for each page */
    private Result result(StoredJob job, List<Point> page, @Nullable String next, boolean first) {
        ObjectNode summary = job.summary();
        if (!job.requestJson().path("require").isEmpty()) {
            summary = new RequirementsSummary(points.unmet(job.id())).addedTo(summary);
        }
        if (first && job.requestJson().has("goal")) {
            summary = plans.of(job).withAnswer(summary, job.metrics(), points.all(job.id()));
        }
        return new Result(job.source(), job.metrics(), page, next, summary, job.provenance());
    }

    private Document report(StoredJob job) {
        if (kinds.require(job.kind()) instanceof Check) {
            return AcceptanceReport.of(checkSummary(job), points.all(job.id()), job.provenance());
        }
        List<Point> all = new ArrayList<>();
        points.all(job.id()).forEach(all::add);
        return ResultDocument.of(
                plans.of(job),
                result(job, all, null, true),
                points.flawOf(job).orElse(null),
                index -> points.find(job.id(), index).orElseThrow().explanation());
    }

    private CheckSummary checkSummary(StoredJob job) {
        if (!(kinds.require(job.kind()) instanceof Check)) {
            throw new InvalidInputException(
                    "/format", "this format is for a check, and this job is of kind " + job.kind());
        }
        ObjectNode summary = job.summary();
        if (summary == null) {
            throw new Refusal(HttpStatus.CONFLICT, "this check is " + job.state() + ", and has no verdict");
        }
        return Binder.read(CheckSummary.class, summary, "");
    }

    private static Metric metric(StoredJob job, @Nullable String name) {
        Map<String, Metric> known = job.metrics();
        return known.values().stream()
                .filter(metric -> name == null || metric.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        "/metric",
                        name == null ? "this job has no results yet" : Names.unknown("metric", name, known.keySet())));
    }
}
