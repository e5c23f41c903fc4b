package dev.dryrack.cluster.training;

import dev.dryrack.schema.Named;

/** Training software: what it can overlap, and what it costs. {@code FrameworkFitTest} repeats the fit of the costs. */
public enum Framework {
    /** Megatron Core with Transformer Engine, as in NeMo since 2024. */
    MEGATRON(new Costs(1.25, 1, 38, 61, 0.15, 0, 840)),
    /** Megatron-LM and Megatron-DeepSpeed before Transformer Engine. */
    @Named("megatron-2022")
    MEGATRON_2022(new Costs(1.12, 1.3, 52, 122, 0.15, 0, 840)),
    /** Eager PyTorch with DDP or FSDP, and the flash attention of 2023. */
    PYTORCH(new Costs(1, 2.6, 30, 61, 0.4, 0.015, 840));

    /**
     * @param products a factor on the time of matrix products, over that of the GPU's tuned kernels
     * @param traffic how many times elementwise kernels move the bytes that they would if fused as far as is usual
     * @param loss the bytes that the loss moves for each logit, forward and backward together
     * @param launch the host's microseconds for each operator
     * @param interference the computing that is lost in each microsecond of communication beside it, whose kernels hold
     *     some multiprocessors
     * @param attentionTraffic the bytes that its fused attention moves to and from memory for each operation
     * @param routing the microseconds for which a layer of experts waits in each pass, while the host learns how many
     *     tokens go to each
     */
    record Costs(
            double products,
            double traffic,
            double loss,
            double launch,
            double interference,
            double attentionTraffic,
            double routing) {}

    @SuppressWarnings("ImmutableEnumChecker") // A record of numbers.
    final Costs costs;

    Framework(Costs costs) {
        this.costs = costs;
    }

    /** Whether it cuts a product into pieces, and has the copy engines move one while it computes another. */
    boolean pipelinesTensorCollectives() {
        return this == MEGATRON;
    }

    /** Whether it reduces an input's gradient while it computes the weight's. */
    boolean overlapsInputGradients() {
        return this != PYTORCH;
    }

    /** Whether the product that gives a weight's gradient also adds it to the sum over micro-batches. */
    boolean fusesGradientAccumulation() {
        return this == MEGATRON;
    }

    boolean overlapsDataParallelism() {
        return this != MEGATRON_2022;
    }

    /** Whether a stage goes on while it sends. Megatron's does only in the interleaved schedule. */
    boolean overlapsSends(boolean interleaved) {
        return this == PYTORCH || (this == MEGATRON && interleaved);
    }
}
