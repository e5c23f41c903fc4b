package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.Window;

/** The arithmetic of a {@link Mapping}. */
@FunctionalInterface
public non-sealed interface Body extends Reduction.Conclusion {
    /** Computes a region of the outputs. The inputs hold what the pass's {@link Reach} asked for, border and all. */
    void compute(Window[] in, Window[] out, Rect region);
}
