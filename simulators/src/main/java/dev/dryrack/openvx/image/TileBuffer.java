package dev.dryrack.openvx.image;

import java.util.Arrays;

/**
 * A buffer in a cluster's local memory, which holds a rectangle of some image.
 *
 * <p>Every channel has a sample for every pixel: subsampled chroma is repeated, so kernels need not know the layout.
 */
public final class TileBuffer {
    private final int[][] channels = new int[4][0];
    private Rect area = new Rect(0, 0, 0, 0);

    /** Gives the buffer a new use. What it held stays as rubbish, as it would on the chip. */
    public void hold(Rect newArea, Format format) {
        area = newArea;
        for (int channel = 0; channel < format.channels().size(); channel++) {
            if (channels[channel].length < area.pixels()) {
                channels[channel] = new int[area.pixels()];
            }
        }
    }

    public int[] samples() {
        return channels[0];
    }

    public int[] samples(int channel) {
        return channels[channel];
    }

    public int stride() {
        return area.width();
    }

    /** The index of a pixel, given in the image's coordinates. */
    public int at(int x, int y) {
        return (y - area.top()) * area.width() + x - area.left();
    }

    /** Fills what lies outside the image. Only kernels on grey images look there. */
    public void pad(Rect image, Border border) {
        Rect inside = area.clip(image);
        if (inside.equals(area)) {
            return;
        }
        int[] samples = samples();
        boolean constant = border.mode() == Border.Mode.CONSTANT;
        for (int y = inside.top(); y < inside.bottom(); y++) {
            int first = at(inside.left(), y);
            int end = first + inside.width();
            Arrays.fill(samples, at(area.left(), y), first, constant ? border.constantValue() : samples[first]);
            Arrays.fill(samples, end, at(area.right(), y), constant ? border.constantValue() : samples[end - 1]);
        }
        for (int y = area.top(); y < area.bottom(); y++) {
            int nearest = Math.max(inside.top(), Math.min(inside.bottom() - 1, y));
            int row = at(area.left(), y);
            if (nearest != y && constant) {
                Arrays.fill(samples, row, row + stride(), border.constantValue());
            } else if (nearest != y) {
                System.arraycopy(samples, at(area.left(), nearest), samples, row, stride());
            }
        }
    }
}
