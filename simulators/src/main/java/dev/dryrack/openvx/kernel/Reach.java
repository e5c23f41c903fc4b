package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.Rect;

/** What a pass reads in order to compute a region. */
@FunctionalInterface
public interface Reach {
    Reach POINT = (input, region) -> region;

    /** It overlaps the input. What lies outside is read as the border. */
    Rect need(int input, Rect region);

    /** Whether what it reads may lie anywhere, so that its input must be complete before it starts. */
    default boolean scattered() {
        return false;
    }

    static Reach halo(int x, int y) {
        return (input, region) -> region.grow(x, y);
    }
}
