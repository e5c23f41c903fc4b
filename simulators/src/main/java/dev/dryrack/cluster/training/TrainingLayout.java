package dev.dryrack.cluster.training;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.cluster.training.TrainingSpec.Recompute;
import dev.dryrack.cluster.training.TrainingSpec.Sharding;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Violation;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A spec with all that a search may choose settled.
 *
 * <p>The layers are cut into <em>chunks</em>, which are dealt out to the stages in turn: chunk c is on stage c mod
 * pipeline. The first also has the embedding, and the last the output layer and the loss.
 */
record TrainingLayout(TrainingSpec spec, Degrees degrees, int virtualStages, int microBatch, Recompute recompute) {

    /**
     * A GPU's weights.
     *
     * @param shared those that all of a stage's data-parallel GPUs hold
     */
    record Weights(double shared, double ofExperts) {
        double all() {
            return shared + ofExperts;
        }

        Weights plus(Weights other) {
            return new Weights(shared + other.shared, ofExperts + other.ofExperts);
        }
    }

    /** @throws InvalidInputException if no framework could run it */
    static TrainingLayout given(TrainingSpec spec) {
        Degrees degrees = Degrees.of(
                spec.model(),
                spec.gpus(),
                orOne(spec.tensor()),
                orOne(spec.context()),
                orOne(spec.pipeline()),
                orOne(spec.expert()),
                spec.expertTensor());
        TrainingLayout layout = new TrainingLayout(
                spec,
                degrees,
                degrees.pipeline() == 1 ? 1 : orOne(spec.virtualStages()),
                orOne(spec.microBatch()),
                requireNonNullElse(spec.recompute(), Recompute.NONE));
        degrees.fault(spec.model(), spec.sequence()).or(layout::fault).ifPresent(fault -> {
            throw new InvalidInputException(fault.pointer(), fault.detail());
        });
        return layout;
    }

    private static int orOne(@Nullable Integer degree) {
        return requireNonNullElse(degree, 1);
    }

    /** Besides those of its degrees. */
    Optional<Violation> fault() {
        // The embedding and the output layer may each have a chunk to themselves.
        if (chunks() > spec.model().layers() + 2) {
            return Optional.of(new Violation(
                    "/spec/virtualStages",
                    "pipeline x virtualStages is " + chunks() + " chunks, too many for "
                            + spec.model().layers() + " layers"));
        }
        if (spec.globalBatch() < round()) {
            return Optional.of(new Violation(
                    "/spec/globalBatch",
                    "expected at least a micro-batch for each of the " + degrees.data() + " data-parallel groups, so "
                            + round() + " sequences"));
        }
        return Optional.empty();
    }

    /** The sequences in one micro-batch of every data-parallel group. */
    long round() {
        return (long) degrees.data() * microBatch;
    }

    /** In a step, on the groups that have most. */
    int microBatches() {
        return (int) ((spec.globalBatch() - 1) / round() + 1);
    }

    PipelineSchedule schedule() {
        return new PipelineSchedule(degrees.pipeline(), virtualStages, microBatches());
    }

    boolean overlapsDataParallelism() {
        return spec.overlap() && spec.framework().overlapsDataParallelism();
    }

    boolean overlapsSends() {
        return spec.overlap() && spec.framework().overlapsSends(virtualStages > 1);
    }

    int chunks() {
        return degrees.pipeline() * virtualStages;
    }

    int stageOf(int chunk) {
        return chunk % degrees.pipeline();
    }

    int[] chunksOn(int stage) {
        return IntStream.range(0, virtualStages)
                .map(turn -> turn * degrees.pipeline() + stage)
                .toArray();
    }

    boolean isLast(int chunk) {
        return chunk == chunks() - 1;
    }

    /** Where the layers do not divide, the last chunk has one fewer, then the first, then those before the last. */
    int layersOf(int chunk) {
        int most = (spec.model().layers() - 1) / chunks() + 1;
        int lacking = most * chunks() - spec.model().layers();
        int turn = isLast(chunk) ? 0 : chunk == 0 ? 1 : chunks() - chunk;
        return turn < lacking ? most - 1 : most;
    }

    /** Of a micro-batch, on one GPU. */
    double tokens() {
        return (double) microBatch * spec.sequence() / degrees.context();
    }

    /** Those of them whose residual stream it holds. */
    double residualTokens() {
        return tokens() / (spec.sequenceParallel() ? degrees.tensor() : 1);
    }

    /** The rows that go through its feed-forward blocks. Routing is taken to be even. */
    double blockRows() {
        return spec.model().hasExperts()
                ? tokens() / degrees.tensor() * spec.model().activeBlocks() * degrees.expertTensor()
                : tokens();
    }

    /** Its part of a feed-forward block's width. */
    double blockWidth() {
        return (double) spec.model().blockWidth()
                / (spec.model().hasExperts() ? degrees.expertTensor() : degrees.tensor());
    }

    Weights layerWeights() {
        Transformer model = spec.model();
        double attention = model.attentionWeights(degrees.tensor());
        return model.hasExperts()
                ? new Weights(
                        attention + model.routerWeights(),
                        model.blocks() * model.blockWeights() / (degrees.expert() * degrees.expertTensor()))
                : new Weights(attention + model.blockWeights() / degrees.tensor(), 0);
    }

    Weights weightsOf(int chunk) {
        boolean ownOutput = isLast(chunk) && !(spec.model().tiedEmbeddings() && degrees.pipeline() == 1);
        double embeddings =
                ((chunk == 0 ? 1 : 0) + (ownOutput ? 1 : 0)) * spec.model().embeddingWeights() / degrees.tensor();
        Weights layer = layerWeights();
        return new Weights(layersOf(chunk) * layer.shared + embeddings, layersOf(chunk) * layer.ofExperts);
    }

    Weights weightsOn(int stage) {
        return Arrays.stream(chunksOn(stage))
                .mapToObj(this::weightsOf)
                .reduce(Weights::plus)
                .orElseThrow();
    }

    /** A GPU's share of them, where their copies split them. */
    double shardOf(Weights weights) {
        return weights.shared / degrees.size(Parallelism.DATA)
                + weights.ofExperts / degrees.size(Parallelism.EXPERT_DATA);
    }

    /** The weights that one of a stage's GPUs updates. */
    double updatedOn(int stage) {
        return spec.sharding() == Sharding.NONE ? weightsOn(stage).all() : shardOf(weightsOn(stage));
    }

    /**
     * No step is quicker than this. A stage does all its own passes, after the first micro-batch has reached it and before the last has gone back.
     *
     * @param passes a chunk's forward and backward pass together
     */
    double bound(IntToDoubleFunction passes) {
        double bound = 0;
        double earlier = 0;
        for (int stage = 0; stage < degrees.pipeline(); stage++) {
            bound = Math.max(
                    bound,
                    earlier
                            + microBatches()
                                    * Arrays.stream(chunksOn(stage))
                                            .mapToDouble(passes)
                                            .sum());
            earlier += passes.applyAsDouble(stage);
        }
        return bound;
    }
}
