package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.ImageType;
import java.util.List;
import java.util.function.IntBinaryOperator;

/**
 * The arithmetic of a point kernel, over a range of indices in buffers of one layout.
 *
 * <p>Java 17's C2 vectorises a loop only if all its arrays have the same index, as it cannot rule out that they overlap,
 * and only if it has no branch and no call that is left after inlining. So each kernel has a loop of its own. The range
 * takes in the rubbish beside a region, which makes it long, and which must do no harm.
 */
@FunctionalInterface
interface PointLoop {
    /** For a kernel of one image, {@code b} is {@code a}. */
    void run(int[] a, int[] b, int[] out, int from, int to);

    default PixelFunction body() {
        return (in, out, region) -> run(
                in[0].samples(),
                in[in.length - 1].samples(),
                out[0].samples(),
                out[0].start(region),
                out[0].end(region));
    }

    static List<Pass> giving(ImageType output, PointLoop loop) {
        return ImageMapping.of(output, InputReach.POINT, loop.body());
    }

    /** For arithmetic that has no vector form. */
    static PointLoop scalar(IntBinaryOperator operator) {
        return (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
                out[i] = operator.applyAsInt(a[i], b[i]);
            }
        };
    }
}
