package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.Planes;
import dev.dryrack.openvx.image.Rect;

/** What a pass reads in order to compute a region. */
@FunctionalInterface
public interface InputReach {
    InputReach POINT = (input, region) -> region;

    /** It overlaps the input. What lies outside is read as the border. */
    Rect need(int input, Rect region);

    /** Whether what it reads may lie anywhere, so that its input must be complete before it starts. */
    default boolean scattered() {
        return false;
    }

    /** A bit for each channel that it reads of its inputs. */
    default int channels() {
        return Planes.ALL_CHANNELS;
    }

    /** Whether each item reads a square at a place that only the data says. {@link #need} then gives the squares, stacked. */
    default boolean patches() {
        return false;
    }

    /** @param sides of the squares, for each input */
    static InputReach patch(int... sides) {
        return new InputReach() {
            @Override
            public Rect need(int input, Rect items) {
                return new Rect(0, 0, sides[input], sides[input] * items.pixels());
            }

            @Override
            public boolean patches() {
                return true;
            }
        };
    }

    default InputReach ofChannel(int channel) {
        InputReach whole = this;
        return new InputReach() {
            @Override
            public Rect need(int input, Rect region) {
                return whole.need(input, region);
            }

            @Override
            public int channels() {
                return 1 << channel;
            }
        };
    }

    static InputReach halo(int x, int y) {
        return (input, region) -> region.grow(x, y);
    }
}
