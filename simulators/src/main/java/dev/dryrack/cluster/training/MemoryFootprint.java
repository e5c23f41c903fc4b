package dev.dryrack.cluster.training;

import static dev.dryrack.cluster.training.LayerCosts.BYTES;

import dev.dryrack.cluster.training.TrainingSpec.Precision;
import dev.dryrack.cluster.training.TrainingSpec.Recompute;
import dev.dryrack.cluster.training.TrainingSpec.Sharding;
import dev.dryrack.schema.Doc;
import java.util.Comparator;
import java.util.stream.IntStream;

@Doc("What the fullest GPU holds at its peak, in bytes.")
record MemoryFootprint(
        @Doc("The stage that it is in, from 0.") int stage,
        double weights,
        double gradients,
        @Doc("Adam's two moments, and the master weights.") double optimizer,

        @Doc("What the forward passes in flight keep for their backward passes.")
        double activations,

        @Doc("The logits, the layers that are being gathered or recomputed, and the runtime's own.")
        double workspace) {

    /** CUDA's context, and the buffers of NCCL and cuBLAS. Assumed. */
    private static final double RUNTIME_BYTES = 3e9;

    private static final int OPTIMIZER_BYTES = 3 * Float.BYTES;

    static MemoryFootprint of(TrainingLayout layout) {
        int last = layout.degrees().pipeline() - 1;
        // No stage between the ends has more layers than the second, or more micro-batches in flight.
        return IntStream.of(0, Math.min(1, last), last)
                .distinct()
                .mapToObj(stage -> on(layout, stage))
                .max(Comparator.comparingDouble(MemoryFootprint::total))
                .orElseThrow();
    }

    double total() {
        return weights + gradients + optimizer + activations + workspace;
    }

    private static MemoryFootprint on(TrainingLayout layout, int stage) {
        TrainingSpec spec = layout.spec();
        boolean sharded = spec.sharding() == Sharding.FULL;
        double held =
                sharded ? layout.updatedOn(stage) : layout.weightsOn(stage).all();
        double workspace = RUNTIME_BYTES;
        if (sharded) {
            // The layer in use with its gradient, and the next one.
            workspace += 3 * BYTES * layout.layerWeights().all();
        }
        if (layout.recompute() != Recompute.NONE) {
            workspace += keptByLayer(layout, Recompute.NONE) - keptByLayer(layout, layout.recompute());
        }
        if (stage == layout.degrees().pipeline() - 1) {
            workspace += (BYTES + Float.BYTES)
                    * layout.tokens()
                    * spec.model().vocabulary()
                    / layout.degrees().tensor();
        }
        return new MemoryFootprint(
                stage,
                // FP8 keeps a quantised copy beside each weight.
                held * (spec.precision() == Precision.FP8 ? BYTES + 1 : BYTES),
                held * BYTES,
                layout.updatedOn(stage) * OPTIMIZER_BYTES,
                layersInFlight(layout, stage) * keptByLayer(layout, layout.recompute()),
                workspace);
    }

    private static int layersInFlight(TrainingLayout layout, int stage) {
        int layers = 0;
        int most = 0;
        for (PipelineSchedule.Pass pass : layout.schedule().shortened().of(stage)) {
            layers += (pass.backward() ? -1 : 1) * layout.layersOf(pass.chunk());
            most = Math.max(most, layers);
        }
        return most;
    }

    /** For one micro-batch: the input of each kernel whose backward pass needs it. */
    private static double keptByLayer(TrainingLayout layout, Recompute recompute) {
        TrainingSpec spec = layout.spec();
        Transformer model = spec.model();
        int tensor = layout.degrees().tensor();
        double stream = layout.residualTokens() * model.hidden();
        if (recompute == Recompute.FULL) {
            return BYTES * stream;
        }
        double heads = (double) model.heads() / tensor;
        double inner = layout.blockRows() * layout.blockWidth();
        double routed = model.hasExperts() ? layout.blockRows() * model.hidden() : 0;
        // The two norms' inputs, queries, keys, values, attention's result and the activation's input.
        double wide = 2 * stream
                + 2 * layout.tokens() * (heads + model.keyHeads(tensor)) * model.headWidth()
                + (model.gated() ? 2 : 1) * inner;
        double ofProducts = 2 * stream + routed + inner;
        // Softmax's result, dropout's, and its mask of a byte.
        double scores = spec.flashAttention() || recompute == Recompute.SELECTIVE
                ? 0
                : 5 * heads * layout.tokens() * spec.sequence();
        return BYTES * wide + (spec.precision() == Precision.FP8 ? 1 : BYTES) * ofProducts + scores;
    }
}
