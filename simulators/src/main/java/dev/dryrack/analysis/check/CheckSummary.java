package dev.dryrack.analysis.check;

import dev.dryrack.kind.Metric;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;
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

        @Doc("The hosts to look at first.") @Default("[]") List<Suspect> suspects,

        @Doc("The NAME@VERSION that was taken; several have commas between them. Absent if none is known.") @Nullable
        String machine,

        @Doc("Where the first causes cannot be told apart, what would do it.") @Nullable
        NextStep nextStep) {

    public record NextStep(String why, String command) {}

    public record Cause(
            @Doc("Stays the same from release to release, such as tcp, no-gpudirect or acs-iommu.") @Default("unknown")
            String id,

            String name,
            String evidence,
            String remedy,

            @Doc("Those that give the machine this fault. Empty if it is no fault that was simulated.")
            ObjectNode overrides,

            @Doc("The line of the log that shows it, if one does.") @Nullable
            String quote,

            @Doc("What confirms it or rules it out.") @Nullable
            String command) {

        Cause withEvidence(String other) {
            return new Cause(id, name, other, remedy, overrides, quote, command);
        }
    }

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
            @Doc("Those that its log names.") @Default("[]") List<String> hosts,

            @Doc("The NAME@VERSION that it was held against.") @Nullable
            String machine,

            @Doc("How many times as long as the model the deciding points took, in the median.") @Nullable
            Double slowdown) {}

    public record Suspect(String host, String evidence) {}
}
