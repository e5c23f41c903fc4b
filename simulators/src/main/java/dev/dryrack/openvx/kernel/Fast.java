package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Range;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Rosten and Drummond's FAST-9: nine pixels in a row, on a ring of sixteen, all brighter or all darker than the centre. */
record Fast(
        @Range(min = 0, max = 255) double strengthThresh,
        @Default("true") boolean nonmaxSuppression,
        @Range(min = 1, max = Keypoint.MAX_LISTED) @Nullable Integer capacity)
        implements Corners.Detector {
    private static final int RADIUS = 3;
    private static final int RING = 16;
    private static final int ARC = 9;
    /** The ring's columns. Its rows are the same, a quarter turn on. */
    private static final int[] COLUMNS = {0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};

    static void lower(KernelCall call) {
        Fast fast = call.params(Fast.class);
        new Corners.Search(call.input(U8), RADIUS, fast.nonmaxSuppression, 0, fast.capacity, fast).lower(call, 1);
    }

    @Override
    public float[] score(TileBuffer in, Rect area) {
        int[] offsets = new int[RING];
        Arrays.setAll(offsets, i -> COLUMNS[(i + RING / 4) % RING] * in.stride() + COLUMNS[i]);
        int threshold = (int) strengthThresh;
        int[] samples = in.samples();
        int[] differences = new int[RING];
        float[] scores = new float[area.pixels()];
        for (int y = area.top(), to = 0; y < area.bottom(); y++) {
            for (int at = in.at(area.left(), y), end = at + area.width(); at < end; at++) {
                int unlike = 0;
                for (int i = 0; i < RING; i++) {
                    differences[i] = samples[at + offsets[i]] - samples[at];
                    unlike += Math.abs(differences[i]) > threshold ? 1 : 0;
                }
                int strength = unlike < ARC ? -1 : strength(differences);
                scores[to++] = strength >= threshold ? strength : Corners.NO_CORNER;
            }
        }
        return scores;
    }

    /** The largest threshold at which it is still a corner. */
    private static int strength(int[] differences) {
        int best = 0;
        for (int start = 0; start < RING; start++) {
            int least = Integer.MAX_VALUE;
            int most = Integer.MIN_VALUE;
            for (int i = start; i < start + ARC; i++) {
                least = Math.min(least, differences[i % RING]);
                most = Math.max(most, differences[i % RING]);
            }
            best = Math.max(best, Math.max(least, -most));
        }
        return best - 1;
    }
}
