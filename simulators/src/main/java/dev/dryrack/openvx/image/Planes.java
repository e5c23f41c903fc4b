package dev.dryrack.openvx.image;

import java.util.List;

/**
 * Some of an image's planes. DMA moves a plane or leaves it, so channels that are interleaved go together.
 *
 * @param channels a bit for each channel that lies in these planes
 * @param halfRows twice the rows that they have for each row of the image
 */
public record Planes(int channels, int bitsPerPixel, int halfRows) {
    public static final int ALL_CHANNELS = 0b1111;

    /** The planes in which any of these channels lie. */
    public static Planes holding(ImageFormat format, int wanted) {
        List<ImageFormat.ChannelLayout> layout = format.channels();
        int planes = 0;
        for (int channel = 0; channel < layout.size(); channel++) {
            planes |= ((wanted >> channel) & 1) << layout.get(channel).plane();
        }
        int channels = 0;
        int bits = 0;
        int halfRows = 0;
        for (int channel = 0; channel < layout.size(); channel++) {
            ImageFormat.ChannelLayout each = layout.get(channel);
            if (((planes >> each.plane()) & 1) != 0) {
                channels |= 1 << channel;
                bits += (8 * format.sampleBytes()) >> (each.shiftX() + each.shiftY());
                halfRows += each.offset() == 0 ? 2 >> each.shiftY() : 0;
            }
        }
        return new Planes(channels, bits, halfRows);
    }

    public boolean has(int channel) {
        return ((channels >> channel) & 1) != 0;
    }

    public long bytes(long pixels) {
        return (pixels * bitsPerPixel + 7) / 8;
    }

    /** The runs of consecutive bytes in which a region lies. */
    public int rows(Rect region) {
        return region.isEmpty() ? 0 : (region.height() * halfRows + 1) / 2;
    }
}
