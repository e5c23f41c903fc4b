package dev.dryrack.job;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.Metric;
import dev.dryrack.schema.Doc;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

@Doc("A job's points, in index order.")
public record Result(
        @Doc("Whether the numbers are simulated, measured or imported.")
        Origin source,

        @Doc("The metrics that points have, by name.") Map<String, Metric> metrics,
        List<Point> points,

        @Doc("The cursor of the next page, or null on the last.") @Nullable
        String next,

        @Doc("What holds for the job as a whole. Its kind's schema names its record, as x-summary.") @Nullable
        ObjectNode summary,

        Provenance provenance) {

    /** Runs all the points of an assessed plan on this thread. */
    public static Result of(JobPlan job, Context context) {

        SimulatedPlan plan = job.simulated();
        Map<String, Metric> metrics = new LinkedHashMap<>();
        List<Point> points = new ArrayList<>();
        List<Integer> unmet = new ArrayList<>();
        for (int index = 0; index < plan.sweep().size(); index++) {
            Evaluation evaluation = plan.run(index, context);
            evaluation.metrics().forEach(metric -> metrics.putIfAbsent(metric.name(), metric));
            points.add(evaluation.point());
            if (evaluation.unmet()) {
                unmet.add(index);
            }
        }
        ObjectNode summary = plan.request().require().isEmpty() ? null : new RequirementsSummary(unmet).addedTo(null);
        return new Result(
                Origin.SIMULATED,
                metrics,
                points,
                null,
                plan.withAnswer(summary, metrics, points),
                Provenance.current(plan.machinesUsed().values()));
    }

    /** @param machines the {@code NAME@VERSION} of those that it was made on */
    public static Result of(AnalysisPlan.Report report, List<String> machines) {
        Map<String, Metric> metrics = new LinkedHashMap<>();
        report.points().forEach(point -> point.metrics().forEach(metric -> metrics.putIfAbsent(metric.name(), metric)));
        return new Result(
                Origin.SIMULATED,
                metrics,
                report.points().stream().map(Evaluation::point).toList(),
                null,
                report.summary(),
                Provenance.current(machines));
    }
}
