package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import java.util.Arrays;

/** Unnormalised Sobel gradients of size 3, 5 or 7, row by row over a rectangle. */
record SobelGradients(int[] across, int[] down) {
    /** The window must hold the area and half the size round it. */
    static SobelGradients of(TileBuffer in, Rect area, int size) {
        int[] smooth = binomial(size);
        int[] slope = new int[size];
        int[] inner = binomial(size - 1);
        Arrays.setAll(slope, i -> (i > 0 ? inner[i - 1] : 0) - (i < size - 1 ? inner[i] : 0));

        SobelGradients gradients = new SobelGradients(new int[area.pixels()], new int[area.pixels()]);
        int[] smoothed = new int[area.width() + size - 1];
        int[] sloped = new int[smoothed.length];
        for (int y = 0; y < area.height(); y++) {
            Arrays.fill(smoothed, 0);
            Arrays.fill(sloped, 0);
            for (int tap = 0; tap < size; tap++) {
                int row = in.at(area.left() - size / 2, area.top() + y + tap - size / 2);
                addScaled(in.samples(), row, smooth[tap], smoothed, 0, smoothed.length);
                addScaled(in.samples(), row, slope[tap], sloped, 0, sloped.length);
            }
            for (int tap = 0; tap < size; tap++) {
                addScaled(smoothed, tap, slope[tap], gradients.across, y * area.width(), area.width());
                addScaled(sloped, tap, smooth[tap], gradients.down, y * area.width(), area.width());
            }
        }
        return gradients;
    }

    /** A row of Pascal's triangle. */
    static int[] binomial(int size) {
        int[] weights = new int[size];
        weights[0] = 1;
        for (int i = 1; i < size; i++) {
            weights[i] = weights[i - 1] * (size - i) / i;
        }
        return weights;
    }

    private static void addScaled(int[] in, int from, int weight, int[] out, int to, int count) {
        for (int i = 0; i < count; i++) {
            out[to + i] += weight * in[from + i];
        }
    }
}
