package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Range;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/**
 * Canny's edge detector. Tiles yield two bits a pixel: whether it may be an edge, and whether it surely is one.
 * Hysteresis follows edges across the whole image, so it is done on the combined bits. A second pass paints them.
 */
final class Canny implements ImageReduction.PartialResult<Canny> {
    private static final double TAN_22_5_DEGREES = Math.sqrt(2) - 1;

    enum Norm {
        L1,
        L2
    }

    record CannyParams(
            @Range(min = 0) int lower,
            @Range(min = 0) int upper,
            @Default("3") int gradientSize,
            @Default("l1") Norm normType) {
        CannyParams {
            KernelCall.requireOneOf("gradientSize", gradientSize, 3, 5, 7);
            KernelCall.requireOrdered(lower, upper);
        }
    }

    private final CannyParams params;
    /** Bits are numbered with a blank frame round the image, so that every pixel has eight neighbours. */
    private final int stride;

    private final BitSet weak = new BitSet();
    private final BitSet edges = new BitSet();

    private Canny(CannyParams params, int width) {
        this.params = params;
        stride = width + 2;
    }

    static List<Pass> passes(KernelCall call) {
        CannyParams params = call.params(CannyParams.class);
        ImageType type = call.input(U8);
        int halo = params.gradientSize() / 2 + 1;
        return List.of(
                new ImageReduction<>(
                        InputReach.halo(halo, halo),
                        0.95 * params.gradientSize() / 3,
                        0,
                        pixels -> (pixels + 3) / 4,
                        () -> new Canny(params, type.width()),
                        Canny::hysteresis),
                new ImageMapping(List.of(type), false, InputReach.POINT, 0.05, null));
    }

    @Override
    public void add(TileBuffer in, Rect region) {
        Rect area = region.grow(1, 1);
        SobelGradients gradients = SobelGradients.of(in, area, params.gradientSize());
        int[] norms = new int[area.pixels()];
        Arrays.setAll(norms, at -> norm(gradients.across()[at], gradients.down()[at]));
        for (int y = region.top(); y < region.bottom(); y++) {
            int at = (y - area.top()) * area.width() + 1;
            for (int x = region.left(); x < region.right(); x++, at++) {
                if (norms[at] > params.lower()) {
                    int step = alongGradient(gradients.across()[at], gradients.down()[at], area.width());
                    if (norms[at] >= norms[at - step] && norms[at] >= norms[at + step]) {
                        (norms[at] > params.upper() ? edges : weak).set(bit(x, y));
                    }
                }
            }
        }
    }

    private int norm(int gx, int gy) {
        return params.normType() == Norm.L1
                ? Math.abs(gx) + Math.abs(gy)
                : (int) (Math.sqrt((double) gx * gx + (double) gy * gy) + 0.5);
    }

    /** The offset of the neighbour in the gradient's direction, to the nearest 45 degrees. */
    private static int alongGradient(int gx, int gy, int width) {
        if (Math.abs(gy) <= TAN_22_5_DEGREES * Math.abs(gx)) {
            return 1;
        } else if (Math.abs(gx) <= TAN_22_5_DEGREES * Math.abs(gy)) {
            return width;
        }
        return (gx < 0) == (gy < 0) ? width + 1 : width - 1;
    }

    private int bit(int x, int y) {
        return (y + 1) * stride + x + 1;
    }

    @Override
    public void merge(Canny other) {
        weak.or(other.weak);
        edges.or(other.edges);
    }

    /** Breadth first, so that only the front of the spreading edge is held. */
    private PixelFunction hysteresis(Runnable checkpoint) {
        int[] neighbours = {-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1};
        Deque<Integer> front = new ArrayDeque<>();
        int visited = 0;
        for (int seed = edges.nextSetBit(0); seed >= 0; seed = edges.nextSetBit(seed + 1)) {
            for (Integer pixel = seed; pixel != null; pixel = front.poll()) {
                if (++visited % 4096 == 0) {
                    checkpoint.run();
                }
                for (int step : neighbours) {
                    if (weak.get(pixel + step) && !edges.get(pixel + step)) {
                        edges.set(pixel + step);
                        front.add(pixel + step);
                    }
                }
            }
        }
        return (in, out, region) -> {
            for (int y = region.top(); y < region.bottom(); y++) {
                for (int x = region.left(); x < region.right(); x++) {
                    out[0].samples()[out[0].at(x, y)] = edges.get(bit(x, y)) ? 255 : 0;
                }
            }
        };
    }
}
