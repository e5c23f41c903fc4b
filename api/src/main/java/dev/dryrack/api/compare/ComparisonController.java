package dev.dryrack.api.compare;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.analysis.compare.Alignment;
import dev.dryrack.analysis.compare.ComparedJob;
import dev.dryrack.analysis.compare.Comparer;
import dev.dryrack.analysis.compare.Comparison;
import dev.dryrack.analysis.compare.Inputs;
import dev.dryrack.analysis.report.Document;
import dev.dryrack.analysis.report.Html;
import dev.dryrack.analysis.writeup.Basis;
import dev.dryrack.analysis.writeup.ComparisonDocument;
import dev.dryrack.api.access.Caller;
import dev.dryrack.api.http.Downloads;
import dev.dryrack.api.http.Limits;
import dev.dryrack.api.http.Queries;
import dev.dryrack.api.job.JobLookup;
import dev.dryrack.db.job.JobPlans;
import dev.dryrack.db.job.PointStore;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.job.JobPlan;
import dev.dryrack.job.Origin;
import dev.dryrack.job.Point;
import dev.dryrack.job.Sampling;
import dev.dryrack.kind.JobKind;
import dev.dryrack.machine.Machine;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.InvalidInputException;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@RestController
@Tag(name = "Comparing")
class ComparisonController {
    /** The table has a cell for each row and job, whether or not the job has a point there. */
    private static final long CELLS_PER_POINT = 8;

    enum Form {
        JSON,
        HTML
    }

    private final JobLookup lookup;
    private final JobPlans plans;
    private final PointStore points;
    private final Limits limits;
    private final Kinds kinds;

    ComparisonController(JobLookup lookup, JobPlans plans, PointStore points, Limits limits, Kinds kinds) {
        this.kinds = kinds;
        this.lookup = lookup;
        this.plans = plans;
        this.points = points;
        this.limits = limits;
    }

    @GetMapping("/api/v1/comparisons")
    @Operation(summary = "Compare jobs of any source with the first of them")
    @Nullable
    Comparison compareJobs(
            @Parameter(description = "Ids or baseline:NAME, with commas between them.") @RequestParam String jobs,
            @Parameter(description = "By default the first that all the jobs have.") @RequestParam @Nullable
                    String metric,
            @Parameter(
                            description =
                                    "Paths to match points on, with commas between them. By default those that all the jobs sweep.")
                    @RequestParam
                    @Nullable
                    String on,
            @Parameter(description = "The share by which values may differ and be the same.")
                    @RequestParam(defaultValue = "0.03")
                    double tolerance,
            @Parameter(description = "Gives at most this many rows, for a chart.") @RequestParam @Nullable
                    Integer sample,
            @Parameter(description = "json, or html for a report in one file.") @RequestParam(defaultValue = "json")
                    String format,
            Caller caller,
            HttpServletResponse response)
            throws IOException {
        Form form = Queries.choice("format", format, Form.class);
        if (!(tolerance >= 0 && Double.isFinite(tolerance))) {
            throw new InvalidInputException("/tolerance", "expected a share of 0 or more, such as 0.03 for 3%");
        }
        List<StoredJob> stored = commaSeparated(jobs).stream()
                .map(id -> lookup.require(id, caller))
                .toList();
        if (stored.isEmpty()) {
            throw new InvalidInputException("/jobs", "expected the ids of jobs, with commas between them");
        }
        long total = stored.stream().mapToLong(StoredJob::done).sum();
        if (total > limits.points() || total * stored.size() > CELLS_PER_POINT * limits.points()) {
            throw new InvalidInputException(
                    "/jobs",
                    "these " + stored.size() + " jobs have " + total + " points, which is too many to compare at once");
        }
        Alignment alignment = new Alignment();
        stored.forEach(job -> add(job, alignment));
        Comparison comparison = Comparer.compare(alignment.jobs(), Queries.text(metric), commaSeparated(on), tolerance);
        if (form == Form.HTML) {
            Document report = ComparisonDocument.of(
                    comparison, stored.stream().map(this::side).toList());
            Html.write(report, Downloads.open("comparison", "html", response));
            return null;
        }
        return sample == null ? comparison : comparison.sampled(Queries.sample(sample));
    }

    private ComparisonDocument.Side side(StoredJob job) {
        return new ComparisonDocument.Side(
                new Basis(plans.of(job), job.source(), job.provenance()),
                points.at(job.id(), Sampling.positions(job.total(), Basis.POINTS_ASKED)).stream()
                        .filter(point -> point.error() == null)
                        .map(Point::index)
                        .toList());
    }

    private void add(StoredJob job, Alignment alignment) {
        JobPlan plan = plans.of(job);
        JobKind<?> kind = kinds.require(job.kind());
        ObjectNode spec = job.source() == Origin.SIMULATED ? plan.resolvedSpec(0) : Alignment.resolvedSpec(kind, plan);
        Machine machine = job.machines().size() == 1 ? plan.resolvedMachine(0).orElse(null) : null;
        ComparedJob compared = new ComparedJob(
                new Comparison.Entrant(job.id().toString(), job.name(), job.kind(), job.source(), job.createdAt()),
                new Inputs(plan.request(), job.source(), job.provenance(), spec, machine),
                job.paths(),
                job.metrics(),
                points.all(job.id()),
                points.flawOf(job).orElse(null));
        alignment.add(compared, kind, plan);
    }

    private static List<String> commaSeparated(@Nullable String text) {
        return Arrays.stream(requireNonNullElse(text, "").split(","))
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .toList();
    }
}
