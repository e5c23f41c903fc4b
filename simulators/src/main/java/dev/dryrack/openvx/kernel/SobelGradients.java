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
        int width = area.width();
        WeightedSum columns = new WeightedSum(width + size - 1);
        WeightedSum row = new WeightedSum(width);
        for (int y = 0; y < area.height(); y++) {
            int corner = in.at(area.left() - size / 2, area.top() + y - size / 2);
            int[] smoothed = columns.filter(in.samples(), corner, in.stride(), smooth);
            System.arraycopy(row.filter(smoothed, 0, 1, slope), 0, gradients.across, y * width, width);
            int[] sloped = columns.filter(in.samples(), corner, in.stride(), slope);
            System.arraycopy(row.filter(sloped, 0, 1, smooth), 0, gradients.down, y * width, width);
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
}
