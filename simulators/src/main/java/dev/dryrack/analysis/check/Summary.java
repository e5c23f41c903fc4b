package dev.dryrack.analysis.check;

import dev.dryrack.kind.Metric;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a check concludes of all its jobs together.
 *
 * @param causes the likeliest first; never empty when the verdict is slower
 * @param standouts the stragglers among the jobs, and the GPUs that stand out in them
 */
public record Summary(Verdict verdict, String explanation, List<Cause> causes, List<Job> jobs, List<String> standouts) {

    /** @param overrides those that give the machine this fault; empty if it is no fault that was simulated */
    public record Cause(String name, String evidence, String remedy, ObjectNode overrides) {}

    /** @param metric that of its points, or several joined by "or"; each point's details name its own */
    public record Job(
            String job,
            String name,
            String metric,
            String unit,
            Metric.Better better,
            Verdict verdict,
            String explanation,
            List<Cause> causes,
            List<String> standouts) {}
}
