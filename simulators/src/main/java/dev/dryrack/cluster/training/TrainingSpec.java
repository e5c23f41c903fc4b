package dev.dryrack.cluster.training;

import dev.dryrack.cluster.fabric.Placement;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;
import org.jspecify.annotations.Nullable;

@Doc("One step of training a transformer. Data parallelism takes the GPUs that the other degrees leave.")
public record TrainingSpec(
        @Doc("What is trained.") Transformer model,

        @Doc("How many GPUs. They fill the nodes.") @Range(min = 1, max = TrainingSpec.MAX_GPUS)
        int gpus,

        @Doc("Tokens in a sequence.") @Range(min = 1, max = 1 << 24)
        int sequence,

        @Doc("Sequences in a step.") @Range(min = 1, max = 1 << 24)
        int globalBatch,

        @Doc(
                "best searches the degrees, microBatch and recompute that are left out, for the quickest that fits in memory.")
        @Default("given")
        Choice layout,

        @Doc("Sequences that go through the model together; 1 if left out.") @Range(min = 1, max = 1 << 16) @Nullable
        Integer microBatch,

        @Doc("GPUs that split each layer's matrices; 1 if left out.") @Range(min = 1, max = 1 << 10) @Nullable
        Integer tensor,

        @Doc("Stages that split the layers; 1 if left out.") @Range(min = 1, max = TrainingSpec.MAX_STAGES) @Nullable
        Integer pipeline,

        @Doc(
                "Chunks of layers on each stage. With 1, as if left out, the schedule is 1F1B, and with more it is interleaved.")
        @Range(min = 1, max = 1 << 8)
        @Nullable
        Integer virtualStages,

        @Doc("GPUs that split each sequence; 1 if left out.") @Range(min = 1, max = 1 << 12) @Nullable
        Integer context,

        @Doc("GPUs that split a layer's experts among them; 1 if left out.") @Range(min = 1, max = 1 << 14) @Nullable
        Integer expert,

        @Doc(
                "GPUs that split each expert's matrices. If left out as tensor, where a stage has the GPUs for that, and else 1.")
        @Range(min = 1, max = 1 << 10)
        @Nullable
        Integer expertTensor,

        @Doc(
                "What data parallelism splits: nothing, the optimizer's state (ZeRO-1), or weights and gradients too (FSDP, ZeRO-3).")
        @Default("optimizer")
        Sharding sharding,

        @Doc("What the backward pass computes again: nothing, as if left out, attention, or the whole layer.") @Nullable
        Recompute recompute,

        @Doc("Of the layers' matrix products. With fp8 all else is in BF16.") @Default("bf16")
        Precision precision,

        @Doc("Whether attention is one fused kernel, which never writes its scores to memory.") @Default("true")
        boolean flashAttention,

        @Doc("Whether communication runs beside computing where the framework would have it so.") @Default("true")
        boolean overlap,

        @Doc("Whether the GPUs of tensor parallelism also split the norms and the residual stream.") @Default("true")
        boolean sequenceParallel,

        @Doc("Whose kernels, host overheads and ways of overlapping.") @Default("megatron")
        Framework framework,

        @Doc(Placement.POLICY_DOC) @Default("packed") Placement.Policy placement,
        @Doc(Placement.SEED_DOC) @Nullable Integer seed,

        @Doc(Placement.POOL_DOC) @Range(min = 1, max = 1 << 22) @Nullable
        Integer pool) {

    static final int MAX_GPUS = 1 << 18;
    static final int MAX_STAGES = 256;

    public enum Choice {
        GIVEN,
        BEST
    }

    public enum Sharding {
        NONE,
        OPTIMIZER,
        FULL
    }

    public enum Recompute {
        NONE,
        SELECTIVE,
        FULL
    }

    public enum Precision {
        BF16,
        FP16,
        FP8
    }

    Placement placed() {
        return Placement.of(placement, seed, pool);
    }

    /** The nodes that its GPUs take. */
    int nodesOn(Cluster cluster) {
        return (gpus - 1) / cluster.requireServer().gpus().size() + 1;
    }

    double tokens() {
        return (double) globalBatch * sequence;
    }
}
