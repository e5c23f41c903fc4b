package dev.dryrack.cluster.replay;

import dev.dryrack.cluster.mpi.Library;
import dev.dryrack.schema.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("What was read from a trace, and how it was run.")
record ReplayDetails(
        TraceFormat format,
        @Doc("How many files held ranks.") int files,
        int ranks,
        @Doc("How many of them the trace holds.") int recordedRanks,
        int nodes,
        int ranksPerNode,
        @Doc("The GPU that a profile names.") @Nullable String recordedOn,
        int operations,

        @Doc("Sends, with those of collectives whose ranks have sizes of their own.")
        int messages,

        double messageBytes,
        @Doc("What carried out the collectives.") Library library,
        List<CollectiveCount> collectives,
        @Doc("A profile's steps.") List<ProfiledStep> profiledSteps,

        @Doc("What the trace does not say, and what was taken instead.")
        List<String> assumptions,

        @Doc("The rank that ends last, whose time the breakdown splits.")
        int slowestRank,

        @Nullable String busiestLink,
        @Nullable Double busiestLinkMicroseconds) {

    @Doc("The calls of one operation.")
    record CollectiveCount(
            String operation,
            int calls,

            @Doc("Their sizes together, as nccl-tests counts them.")
            double totalBytes) {}

    @Doc("A step of a profile, on the rank where it is longest.")
    record ProfiledStep(
            String name,

            @Doc("Measured by the profiler, on the machine of the recording.")
            double recordedMicroseconds,

            double simulatedMicroseconds) {}
}
