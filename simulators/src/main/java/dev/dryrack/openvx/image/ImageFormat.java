package dev.dryrack.openvx.image;

import dev.dryrack.schema.Named;
import java.util.Arrays;
import java.util.List;

/** How an image's samples lie in its bytes: row by row, with no padding, and little-endian. */
public enum ImageFormat {
    @Named("U8")
    U8(1, ChannelLayout.packed('y', 0, 1)),
    @Named("S16")
    S16(2, ChannelLayout.packed('y', 0, 2)),
    @Named("U32")
    U32(4, ChannelLayout.packed('y', 0, 4)),
    @Named("RGB")
    RGB(1, ChannelLayout.packed('r', 0, 3), ChannelLayout.packed('g', 1, 3), ChannelLayout.packed('b', 2, 3)),
    @Named("RGBX")
    RGBX(
            1,
            ChannelLayout.packed('r', 0, 4),
            ChannelLayout.packed('g', 1, 4),
            ChannelLayout.packed('b', 2, 4),
            ChannelLayout.packed('a', 3, 4)),
    @Named("YUV4")
    YUV4(
            1,
            ChannelLayout.packed('y', 0, 1),
            new ChannelLayout('u', 4, 0, 1, 0, 0),
            new ChannelLayout('v', 8, 0, 1, 0, 0)),
    @Named("IYUV")
    IYUV(
            1,
            ChannelLayout.packed('y', 0, 1),
            new ChannelLayout('u', 4, 0, 1, 1, 1),
            new ChannelLayout('v', 5, 0, 1, 1, 1)),
    @Named("NV12")
    NV12(
            1,
            ChannelLayout.packed('y', 0, 1),
            new ChannelLayout('u', 4, 0, 2, 1, 1),
            new ChannelLayout('v', 4, 1, 2, 1, 1)),
    @Named("NV21")
    NV21(
            1,
            ChannelLayout.packed('y', 0, 1),
            new ChannelLayout('u', 4, 1, 2, 1, 1),
            new ChannelLayout('v', 4, 0, 2, 1, 1)),
    @Named("UYVY")
    UYVY(
            1,
            ChannelLayout.packed('y', 1, 2),
            new ChannelLayout('u', 0, 0, 4, 1, 0),
            new ChannelLayout('v', 0, 2, 4, 1, 0)),
    @Named("YUYV")
    YUYV(
            1,
            ChannelLayout.packed('y', 0, 2),
            new ChannelLayout('u', 0, 1, 4, 1, 0),
            new ChannelLayout('v', 0, 3, 4, 1, 0));

    /**
     * @param plane where its plane starts, in bytes for every four pixels of the image
     * @param offset of its first sample in that plane
     * @param step bytes from one sample to the next
     * @param shiftX 1 if it has a sample for every second column
     */
    public record ChannelLayout(char name, int plane, int offset, int step, int shiftX, int shiftY) {
        /** Whether it is a byte for each pixel, with nothing between them. */
        boolean isPlainBytes() {
            return step == 1 && shiftX == 0;
        }

        static ChannelLayout packed(char name, int offset, int step) {
            return new ChannelLayout(name, 0, offset, step, 0, 0);
        }
    }

    private final int sampleBytes;
    private final int bitsPerPixel;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<ChannelLayout> channels;

    ImageFormat(int sampleBytes, ChannelLayout... channels) {
        this.sampleBytes = sampleBytes;
        this.channels = List.of(channels);
        bitsPerPixel = Arrays.stream(channels)
                .mapToInt(channel -> (8 * sampleBytes) >> (channel.shiftX() + channel.shiftY()))
                .sum();
    }

    public List<ChannelLayout> channels() {
        return channels;
    }

    int sampleBytes() {
        return sampleBytes;
    }

    public long bytes(long pixels) {
        return (pixels * bitsPerPixel + 7) / 8;
    }

    /** Widths are multiples of this. */
    public int blockWidth() {
        return 1 << channels.get(channels.size() - 1).shiftX();
    }

    /** Heights are multiples of this. */
    public int blockHeight() {
        return 1 << channels.get(channels.size() - 1).shiftY();
    }

    public boolean isColour() {
        return channels.size() > 1;
    }

    public boolean isRgb() {
        return this == RGB || this == RGBX;
    }

    public int minimum() {
        return this == S16 ? Short.MIN_VALUE : 0;
    }

    public int maximum() {
        return sampleBytes == 1 ? 255 : sampleBytes == 2 ? Short.MAX_VALUE : Integer.MAX_VALUE;
    }

    public int saturate(long value) {
        return (int) Math.max(minimum(), Math.min(maximum(), value));
    }

    /** Keeps the low bits. */
    public int wrap(long value) {
        return sampleBytes == 1 ? (int) value & 0xFF : sampleBytes == 2 ? (short) value : (int) value;
    }
}
