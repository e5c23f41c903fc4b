package dev.dryrack.openvx.image;

import dev.dryrack.schema.InvalidInputException;

/** An image's format and size. */
public record ImageType(ImageFormat format, int width, int height) {
    public static final int MAX_SIDE = 16_384;
    /** Room for an 8K frame. */
    static final int MAX_PIXELS = 1 << 25;

    public ImageType {
        if (width < 1 || height < 1 || width > MAX_SIDE || height > MAX_SIDE || (long) width * height > MAX_PIXELS) {
            throw new InvalidInputException(
                    "",
                    "an image may have 1 to " + MAX_SIDE + " pixels a side and " + MAX_PIXELS + " in all, not " + width
                            + "x" + height);
        }
        if (width % format.blockWidth() != 0 || height % format.blockHeight() != 0) {
            throw new InvalidInputException(
                    "",
                    format + " needs an even width" + (format.blockHeight() > 1 ? " and height" : "") + ", not " + width
                            + "x" + height);
        }
    }

    public ImageType as(ImageFormat other) {
        return new ImageType(other, width, height);
    }

    /** One channel as an image of its own. */
    public ImageType plane(int channel) {
        ImageFormat.ChannelLayout layout = format.channels().get(channel);
        return new ImageType(ImageFormat.U8, width >> layout.shiftX(), height >> layout.shiftY());
    }

    public Planes planes() {
        return Planes.holding(format, Planes.ALL_CHANNELS);
    }

    public Rect bounds() {
        return new Rect(0, 0, width, height);
    }

    public int pixels() {
        return width * height;
    }

    public long bytes() {
        return format.bytes(pixels());
    }

    @Override
    public String toString() {
        return width + "x" + height + " " + format;
    }
}
