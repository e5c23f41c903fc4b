package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;

/**
 * A pass in which each cluster tallies its own tiles, after which the tallies are combined.
 *
 * @param combiningWeight as the weight, for the part of the kernel that one cluster does on the combined tally
 * @param partialBytes the size on the chip of a tally of so many pixels
 * @param conclusion what the combined tally comes to, given a checkpoint to call if that takes long
 */
public record ImageReduction<T extends ImageReduction.PartialResult<T>>(
        InputReach reach,
        double weight,
        double combiningWeight,
        LongUnaryOperator partialBytes,
        Supplier<T> empty,
        BiFunction<T, Runnable, Conclusion> conclusion)
        implements Pass {

    /** One whose conclusion is quick. */
    ImageReduction(
            InputReach reach,
            double weight,
            LongUnaryOperator partialBytes,
            Supplier<T> empty,
            Function<T, Conclusion> conclusion) {
        this(reach, weight, 0, partialBytes, empty, (tally, checkpoint) -> conclusion.apply(tally));
    }

    /** The result must not depend on how the image is cut up, or on the order of the parts. */
    public interface PartialResult<T> {
        void add(TileBuffer in, Rect region);

        void merge(T other);
    }

    /** Either a value of the graph, or the body of the kernel's second pass. */
    public sealed interface Conclusion permits GraphValue, PixelFunction {}
}
