package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;

/** The arithmetic of a {@link ImageMapping}. */
@FunctionalInterface
public non-sealed interface PixelFunction extends ImageReduction.Conclusion {
    /** Computes a region of the outputs. The inputs hold what the pass's {@link InputReach} asked for, border and all. */
    void compute(TileBuffer[] in, TileBuffer[] out, Rect region);
}
