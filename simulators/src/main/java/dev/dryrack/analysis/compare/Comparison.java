package dev.dryrack.analysis.compare;

import dev.dryrack.job.Origin;
import dev.dryrack.job.Sampling;
import dev.dryrack.kind.Metric;
import dev.dryrack.schema.Doc;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Doc("Jobs side by side. Each list of values has one for each job, and the first job is the reference.")
public record Comparison(
        List<Entrant> jobs,
        Metric metric,
        @Doc("The metrics that the reference has.") List<String> metrics,
        @Doc("The paths that points were matched on.") List<String> on,
        double tolerance,
        List<Row> rows,

        @Doc("How many rows there are before any sampling. Verdicts count them all.")
        int totalRows,

        List<Difference> differences,
        List<Crossover> crossovers,
        List<Standing> verdicts,
        @Doc("The grounds for each verdict, in words.") List<String> reasons,
        @Doc("The counts behind each verdict.") List<Tally> tallies,

        Standing verdict,
        List<String> warnings) {

    public record Entrant(String id, String name, String kind, Origin source, Instant createdAt) {}

    @Doc("How a job's points stand to the reference's. All are 0 where it is incomparable.")
    public record Tally(
            int worse,
            int better,
            int same,
            int missing,

            @Doc("Whether it does another task, such as another collective, so that neither is the better.")
            boolean otherTask) {}

    public record Row(
            ObjectNode params,
            @Doc("Null where a job has no such point.") List<@Nullable Double> values,
            @Doc("Each value over the reference's.") List<@Nullable Double> ratios,

            @Doc("The low and high end of each value that a calibration predicts. It is empty for any other.")
            List<List<Double>> bands) {}

    @Doc("An input that the points were not matched on. A machine's parameters are under overrides.")
    public record Difference(String path, List<JsonNode> values) {}

    @Doc("Where two jobs change places, by more than the tolerance on each side.")
    public record Crossover(
            @Doc("The path that they cross along.") String path,
            @Doc("The other matched paths.") ObjectNode params,

            @Doc("The nearest values of the path on each side.")
            List<Double> between,

            @Doc("Interpolated between those.") double at,

            @Doc("The place in jobs of the one that is better below it.")
            int betterBelow,

            int betterAbove) {}

    /** The same with at most this many rows, spread evenly. */
    public Comparison sampled(int count) {

        return new Comparison(
                jobs,
                metric,
                metrics,
                on,
                tolerance,
                Sampling.of(rows, count),
                totalRows,
                differences,
                crossovers,
                verdicts,
                reasons,
                tallies,
                verdict,
                warnings);
    }
}
