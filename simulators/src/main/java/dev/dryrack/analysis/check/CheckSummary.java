package dev.dryrack.analysis.check;

import dev.dryrack.kind.Metric;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

@Doc("What a check concludes of all its jobs together.")
public record CheckSummary(
        Verdict verdict,
        String explanation,

        @Doc("The likeliest first. There is always one when the verdict is slower.")
        List<Cause> causes,

        List<Job> jobs,

        @Doc("The stragglers among the jobs, and the GPUs that stand out in them.")
        List<String> standouts,

        @Doc("The hosts to look at first.") @Default("[]") List<Suspect> suspects) {

    public record Cause(
            String name,
            String evidence,
            String remedy,

            @Doc("Those that give the machine this fault. Empty if it is no fault that was simulated.")
            ObjectNode overrides) {}

    public record Job(
            String job,
            String name,

            @Doc("That of its points, or several joined by or. Each point's details name its own.")
            String metric,

            String unit,
            Metric.Better better,
            Verdict verdict,
            String explanation,
            List<Cause> causes,
            List<String> standouts,
            @Doc("Those that its log names.") @Default("[]") List<String> hosts) {}

    public record Suspect(String host, String evidence) {}
}
