package dev.dryrack.cluster.replay;

import dev.dryrack.cluster.fabric.Placement;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.FileRef;
import dev.dryrack.schema.Range;
import org.jspecify.annotations.Nullable;

@Doc("A recorded run, to be timed on another machine.")
public record ReplaySpec(
        @Doc(
                "A Chakra, PyTorch profiler, GOAL or SimGrid trace, or a zip or tar of a file for each rank. Any of them may be gzipped.")
        FileRef file,

        @Doc("Ranks on each node. If left out 1, or a node's GPUs for a GPU trace.")
        @Range(min = 1, max = 4096)
        @Nullable
        Integer ranksPerNode,

        @Doc(
                "How many ranks the run had, where the file holds only some. The others take part in its collectives, and never hold one up.")
        @Range(min = 1, max = Trace.MAX_RANKS)
        @Nullable
        Integer ranks,

        @Doc("A factor on all computing: 0.5 stands for processors twice as quick.")
        @Default("1")
        @Range(min = 0, max = 1e6)
        double computeScale,

        @Doc(
                value =
                        "A rank's speed in Gop/s, for computing that a trace counts in operations. If left out the GPU's tensor peak for a GPU trace, and else 1.",
                unit = "Gop/s")
        @Range(min = 1e-9, max = 1e9)
        @Nullable
        Double throughput,

        @Doc(Placement.POLICY_DOC) @Default("packed") Placement.Policy placement,
        @Doc(Placement.SEED_DOC) @Nullable Integer seed,

        @Doc(Placement.POOL_DOC) @Range(min = 1, max = 1 << 22) @Nullable
        Integer pool) {

    Placement placed() {
        return Placement.of(placement, seed, pool);
    }
}
