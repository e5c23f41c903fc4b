package dev.dryrack.openvx.kernel;

import dev.dryrack.schema.Named;

/** How an image is read between its pixels. */
enum Interpolation {
    @Named("nearest_neighbor")
    NEAREST,
    BILINEAR,
    AREA;

    /** A kernel's cycles a pixel are for bilinear. Nearest finds its place as well, but loads one pixel of four and blends none. */
    double weight() {
        return this == NEAREST ? 0.4 : 1;
    }

    /** Truncated, as in the Khronos sample. The fractions are of the way to the right and down. */
    static int blend(int topLeft, int topRight, int bottomLeft, int bottomRight, double across, double down) {
        double top = topLeft + across * (topRight - topLeft);
        double bottom = bottomLeft + across * (bottomRight - bottomLeft);
        return (int) (top + down * (bottom - top));
    }
}
