package dev.dryrack.openvx.image;

import java.util.Arrays;

/**
 * A buffer in a cluster's local memory, which holds a rectangle of some image.
 *
 * <p>Every channel has a sample for every pixel: subsampled chroma is repeated, so kernels need not know the format.
 * The buffers that a point kernel or a filter reads and writes have one layout, so a pixel has the same index in each.
 */
public final class TileBuffer {
    private final int[][] channels = new int[4][0];
    private byte[] staging = {};
    private Rect layout = Rect.EMPTY;
    private Rect held = Rect.EMPTY;

    public void hold(Rect area, ImageFormat format) {
        hold(area, area, format);
    }

    /** Gives the buffer a new use, for an area within the layout. What it held stays as rubbish, as on the chip. */
    public void hold(Rect newLayout, Rect area, ImageFormat format) {
        layout = newLayout;
        held = area;
        for (int channel = 0; channel < format.channels().size(); channel++) {
            if (channels[channel].length < layout.pixels()) {
                channels[channel] = new int[layout.pixels()];
            }
        }
    }

    public int[] samples() {
        return channels[0];
    }

    public int[] samples(int channel) {
        return channels[channel];
    }

    /** A byte for each sample, on its way between the buffer and an image. */
    byte[] staging() {
        if (staging.length < layout.pixels()) {
            staging = new byte[layout.pixels()];
        }
        return staging;
    }

    public int stride() {
        return layout.width();
    }

    /** The index of a pixel, given in the image's coordinates. */
    public int at(int x, int y) {
        return (y - layout.top()) * layout.width() + x - layout.left();
    }

    /** The index of a region's first pixel. */
    public int start(Rect region) {
        return at(region.left(), region.top());
    }

    /** The index after its last. Between the two lies also what is beside the region. */
    public int end(Rect region) {
        return at(region.right(), region.bottom() - 1);
    }

    /** Fills what lies outside the image. Only kernels on grey images look there. */
    public void pad(Rect image, Border border) {
        Rect inside = held.clip(image);
        if (inside.equals(held)) {
            return;
        }
        int[] samples = samples();
        boolean constant = border.mode() == Border.Mode.CONSTANT;
        for (int y = inside.top(); y < inside.bottom(); y++) {
            int first = at(inside.left(), y);
            int end = first + inside.width();
            Arrays.fill(samples, at(held.left(), y), first, constant ? border.constantValue() : samples[first]);
            Arrays.fill(samples, end, at(held.right(), y), constant ? border.constantValue() : samples[end - 1]);
        }
        for (int y = held.top(); y < held.bottom(); y++) {
            int nearest = Math.max(inside.top(), Math.min(inside.bottom() - 1, y));
            int row = at(held.left(), y);
            if (nearest != y && constant) {
                Arrays.fill(samples, row, row + held.width(), border.constantValue());
            } else if (nearest != y) {
                System.arraycopy(samples, at(held.left(), nearest), samples, row, held.width());
            }
        }
    }
}
