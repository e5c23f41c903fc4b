package dev.dryrack.cluster.training;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import org.jspecify.annotations.Nullable;

@Doc("The shape of a decoder whose layers are all alike.")
public record Transformer(
        @Doc("How many layers.") @Range(min = 1, max = 1024) int layers,

        @Doc("The width of the residual stream.") @Range(min = 1, max = 1 << 20)
        int hidden,

        @Doc("The width of the feed-forward block; four times hidden if left out.")
        @Range(min = 1, max = 1 << 22)
        @Nullable
        Integer ffn,

        @Doc("Attention's query heads.") @Range(min = 1, max = 1 << 12)
        int heads,

        @Doc("Its key and value heads; as many as heads if left out.") @Range(min = 1, max = 1 << 12) @Nullable
        Integer kvHeads,

        @Doc("The width of a head; hidden over heads if left out.") @Range(min = 1, max = 1 << 14) @Nullable
        Integer headSize,

        @Doc("How many tokens there are.") @Range(min = 1, max = 1 << 24)
        int vocabulary,

        @Doc("Whether the feed-forward block has a third matrix, as with SwiGLU.") @Default("false")
        boolean gated,

        @Doc("Whether the output layer shares the embedding's weights.") @Default("false")
        boolean tiedEmbeddings,

        @Doc("How many experts stand in place of each feed-forward block.") @Range(min = 2, max = 1 << 14) @Nullable
        Integer experts,

        @Doc("How many of them a token goes to.") @Range(min = 1, max = 1 << 14) @Nullable
        Integer activeExperts,

        @Doc("The width of an expert; ffn if left out.") @Range(min = 1, max = 1 << 22) @Nullable
        Integer expertFfn) {

    public Transformer {
        if (headSize == null && hidden % heads != 0) {
            throw new InvalidInputException("/heads", "expected a divisor of hidden, " + hidden + ", or a headSize");
        }
        if (kvHeads != null && heads % kvHeads != 0) {
            throw new InvalidInputException("/kvHeads", "expected a divisor of heads, " + heads);
        }
        if (experts == null && (activeExperts != null || expertFfn != null)) {
            throw new InvalidInputException(
                    "/experts", "expected how many experts there are, to go with activeExperts and expertFfn");
        }
        if (experts != null && (activeExperts == null || activeExperts > experts)) {
            throw new InvalidInputException(
                    "/activeExperts", "expected how many experts a token goes to, from 1 to " + experts);
        }
    }

    boolean hasExperts() {
        return experts != null;
    }

    /** A dense model has one feed-forward block, which every token goes to. */
    int blocks() {
        return requireNonNullElse(experts, 1);
    }

    int activeBlocks() {
        return requireNonNullElse(activeExperts, 1);
    }

    int blockWidth() {
        return requireNonNullElse(expertFfn, requireNonNullElse(ffn, 4 * hidden));
    }

    int headWidth() {
        return requireNonNullElse(headSize, hidden / heads);
    }

    int keyHeads() {
        return requireNonNullElse(kvHeads, heads);
    }

    /** On one of so many GPUs. With fewer heads than GPUs, each keeps a copy of one. */
    int keyHeads(int tensor) {
        return (keyHeads() - 1) / tensor + 1;
    }

    /** Of a layer's four projections, on one of so many GPUs. */
    double attentionWeights(int tensor) {
        return 2.0 * hidden * headWidth() * ((double) heads / tensor + keyHeads(tensor));
    }

    double blockWeights() {
        return (gated ? 3.0 : 2.0) * hidden * blockWidth();
    }

    double routerWeights() {
        return hasExperts() ? (double) hidden * blocks() : 0;
    }

    double embeddingWeights() {
        return (double) hidden * vocabulary;
    }

    /** Without norms and biases, which are a few in a hundred thousand. */
    public double parameters() {
        return layers * (attentionWeights(1) + routerWeights() + blocks() * blockWeights())
                + (tiedEmbeddings ? 1 : 2) * embeddingWeights();
    }

    /** Forward and backward, with no recomputation, and only the half of attention that a causal mask leaves. */
    double flopsPerToken(int sequence) {
        double weights =
                layers * (attentionWeights(1) + routerWeights() + activeBlocks() * blockWeights()) + embeddingWeights();
        return 6 * (weights + (double) layers * sequence * heads * headWidth());
    }
}
