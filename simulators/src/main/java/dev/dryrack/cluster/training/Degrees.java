package dev.dryrack.cluster.training;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.schema.Violation;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the GPUs are split. Ranks are in Megatron's order: tensor changes fastest, then context, data and pipeline. For
 * its experts, a stage's GPUs are split afresh: expertTensor, expert, and then the copies.
 */
record Degrees(int gpus, int tensor, int context, int pipeline, int expert, int expertTensor) {

    /** @param expertTensor null for the default */
    static Degrees of(
            Transformer model,
            int gpus,
            int tensor,
            int context,
            int pipeline,
            int expert,
            @Nullable Integer expertTensor) {
        boolean room = gpus % ((long) pipeline * expert * tensor) == 0;
        return new Degrees(
                gpus,
                tensor,
                context,
                pipeline,
                expert,
                model.hasExperts() ? requireNonNullElse(expertTensor, room ? tensor : 1) : 1);
    }

    /** Why a framework would refuse them. */
    Optional<Violation> fault(Transformer model, int sequence) {
        if (model.heads() % tensor != 0) {
            return fault("tensor", "expected a divisor of the model's " + model.heads() + " heads, not " + tensor);
        }
        if (sequence % context != 0) {
            return fault("context", "expected a divisor of the sequence, " + sequence + ", not " + context);
        }
        if (pipeline > model.layers()) {
            return fault("pipeline", "expected at most the model's " + model.layers() + " layers, not " + pipeline);
        }
        long replica = (long) tensor * context * pipeline;
        if (gpus % replica != 0) {
            return fault("gpus", "expected a multiple of tensor x context x pipeline, " + replica + ", not " + gpus);
        }
        if (model.blocks() % expert != 0) {
            return fault(
                    "expert",
                    model.hasExperts()
                            ? "expected a divisor of the model's " + model.blocks() + " experts, not " + expert
                            : "expected 1, as the model has no experts");
        }
        if (stageGpus() % (expert * expertTensor) != 0) {
            return fault(
                    "expert",
                    "expected expert x expertTensor to divide a stage's " + stageGpus() + " GPUs, and it is "
                            + expert * expertTensor);
        }
        return Optional.empty();
    }

    private static Optional<Violation> fault(String field, String why) {
        return Optional.of(new Violation("/spec/" + field, why));
    }

    int stageGpus() {
        return gpus / pipeline;
    }

    /** How many parts a batch is cut into. */
    int data() {
        return stageGpus() / (tensor * context);
    }

    /** The GPUs in one group. */
    int size(Parallelism parallelism) {
        return switch (parallelism) {
            case TENSOR -> tensor;
            case CONTEXT -> context;
            case EXPERT -> expert;
            case EXPERT_TENSOR -> expertTensor;
            // The GPUs that split a sequence hold the same weights.
            case DATA -> stageGpus() / tensor;
            case EXPERT_DATA -> stageGpus() / (expert * expertTensor);
            case PIPELINE -> pipeline;
        };
    }

    /** From one rank of a group to the next. */
    int stride(Parallelism parallelism) {
        return switch (parallelism) {
            case TENSOR, EXPERT_TENSOR -> 1;
            case CONTEXT, DATA -> tensor;
            case EXPERT -> expertTensor;
            case EXPERT_DATA -> expert * expertTensor;
            case PIPELINE -> stageGpus();
        };
    }
}
