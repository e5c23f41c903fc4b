package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A pass in which each cluster tallies its own tiles, after which the tallies are combined.
 *
 * @param partialBytes the size on the chip of a tally of so many pixels
 * @param conclusion what the combined tally comes to
 */
public record ImageReduction<T extends ImageReduction.Tally<T>>(
        Reach reach,
        double weight,
        LongUnaryOperator partialBytes,
        Supplier<T> empty,
        Function<T, Conclusion> conclusion)
        implements Pass {

    /** The result must not depend on how the image is cut up, or on the order of the parts. */
    public interface Tally<T> {
        void add(TileBuffer in, Rect region);

        void merge(T other);
    }

    /** Either an output of the graph, or the body of the kernel's second pass. */
    public sealed interface Conclusion permits Value, Body {}

    /** @param warning says what was left out of the value, if anything was */
    public record Value(String type, Object value, @Nullable String warning) implements Conclusion {}
}
