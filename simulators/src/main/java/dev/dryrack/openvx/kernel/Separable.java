package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Filters of 3x3 that combine each column of three pixels, and then three such columns.
 *
 * <p>To be vectorised, a loop needs {@linkplain PointLoop one index} for all its arrays. So a pixel's neighbours are
 * first copied to its own index, in runs that stay in the L1 cache. A run goes on from one row into the next, and what it
 * computes beside the region is rubbish that nothing reads.
 */
final class Separable implements PixelFunction {
    private static final int RUN = 768;

    /** Combines three arrays, index by index. */
    @FunctionalInterface
    interface Taps {
        void combine(int[] a, int[] b, int[] c, int[] out, int count);
    }

    record SeparableFilter(Taps down, Taps across) {}

    private final List<SeparableFilter> filters;
    private final @Nullable Taps merge;
    /** Made on first use, since most points of a sweep are only checked or timed. */
    private int[][] runs = {};

    private Separable(List<SeparableFilter> filters, @Nullable Taps merge) {
        this.filters = filters;
        this.merge = merge;
    }

    /** A kernel with an output for each filter. */
    static List<Pass> each(ImageType output, SeparableFilter... filters) {
        return List.of(new ImageMapping(
                Collections.nCopies(filters.length, output),
                true,
                InputReach.halo(1, 1),
                1,
                new Separable(List.of(filters), null)));
    }

    /** A kernel whose output combines those of three filters. */
    static List<Pass> merged(ImageType output, List<SeparableFilter> filters, Taps merge) {
        return ImageMapping.of(output, InputReach.halo(1, 1), new Separable(filters, merge));
    }

    @Override
    public void compute(TileBuffer[] in, TileBuffer[] out, Rect region) {
        if (runs.length == 0) {
            runs = new int[6 + filters.size()][RUN + 2];
        }
        int[] above = runs[0];
        int[] level = runs[1];
        int[] below = runs[2];
        int[] left = runs[3];
        int[] centre = runs[4];
        int[] right = runs[5];
        int[] samples = in[0].samples();
        int stride = in[0].stride();
        for (int at = in[0].start(region), end = in[0].end(region); at < end; at += RUN) {
            int count = Math.min(RUN, end - at);
            System.arraycopy(samples, at - 1 - stride, above, 0, count + 2);
            System.arraycopy(samples, at - 1, level, 0, count + 2);
            System.arraycopy(samples, at - 1 + stride, below, 0, count + 2);
            for (int i = 0; i < filters.size(); i++) {
                filters.get(i).down().combine(above, level, below, left, count + 2);
                System.arraycopy(left, 1, centre, 0, count);
                System.arraycopy(left, 2, right, 0, count);
                filters.get(i).across().combine(left, centre, right, merge == null ? left : runs[6 + i], count);
                if (merge == null) {
                    System.arraycopy(left, 0, out[i].samples(), at, count);
                }
            }
            if (merge != null) {
                merge.combine(runs[6], runs[7], runs[8], left, count);
                System.arraycopy(left, 0, out[0].samples(), at, count);
            }
        }
    }
}
