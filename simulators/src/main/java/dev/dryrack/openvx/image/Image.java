package dev.dryrack.openvx.image;

import static dev.dryrack.openvx.image.ImageFormat.S16;
import static dev.dryrack.openvx.image.ImageFormat.U32;
import static dev.dryrack.openvx.image.ImageFormat.U8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;

/** A whole image, in the bytes of its format. */
public final class Image {
    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private final ImageType type;
    private final byte[] bytes;

    public Image(ImageType type) {
        this.type = type;
        bytes = new byte[Math.toIntExact(type.bytes())];
    }

    public ImageType type() {
        return type;
    }

    /** Not a copy. */
    public byte[] bytes() {
        return bytes;
    }

    public String sha256() {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Copies a rectangle of these planes into a buffer that holds it. What lies beside it in the buffer becomes rubbish. */
    public void get(Rect region, Planes planes, TileBuffer buffer) {
        for (int channel = 0; channel < type.format().channels().size() && !region.isEmpty(); channel++) {
            ImageFormat.ChannelLayout layout = type.format().channels().get(channel);
            if (planes.has(channel) && layout.isPlainBytes()) {
                byte[] staged = buffer.staging();
                for (int y = region.top(); y < region.bottom(); y++) {
                    System.arraycopy(
                            bytes,
                            rowStart(layout, y) + region.left(),
                            staged,
                            buffer.at(region.left(), y),
                            region.width());
                }
                widen(staged, buffer.samples(channel), buffer.start(region), buffer.end(region));
            } else if (planes.has(channel)) {
                for (int y = region.top(); y < region.bottom(); y++) {
                    getRow(channel, y, region.left(), region.right(), buffer.samples(channel), buffer.at(0, y));
                }
            }
        }
    }

    /** Copies a rectangle of these planes from a buffer that holds it. */
    public void put(Rect region, Planes planes, TileBuffer buffer) {
        for (int channel = 0; channel < type.format().channels().size() && !region.isEmpty(); channel++) {
            ImageFormat.ChannelLayout layout = type.format().channels().get(channel);
            if (planes.has(channel) && layout.isPlainBytes()) {
                byte[] staged = buffer.staging();
                narrow(buffer.samples(channel), staged, buffer.start(region), buffer.end(region));
                for (int y = region.top(); y < region.bottom(); y++) {
                    System.arraycopy(
                            staged,
                            buffer.at(region.left(), y),
                            bytes,
                            rowStart(layout, y) + region.left(),
                            region.width());
                }
            } else if (planes.has(channel)) {
                for (int y = region.top(); y < region.bottom(); y++) {
                    putRow(channel, y, region.left(), region.right(), buffer.samples(channel), buffer.at(0, y));
                }
            }
        }
    }

    // Java 17 cannot vectorise a change of width. Done straight on the image, each byte would also wait for its cache
    // line.

    private static void widen(byte[] staged, int[] samples, int from, int to) {
        for (int i = from; i < to; i++) {
            samples[i] = staged[i] & 0xFF;
        }
    }

    private static void narrow(int[] samples, byte[] staged, int from, int to) {
        for (int i = from; i < to; i++) {
            staged[i] = (byte) samples[i];
        }
    }

    /** Fills a buffer with a rectangle that overlaps this grey image, and with the nearest pixel where it overhangs. */
    public void fetch(Rect region, TileBuffer buffer) {
        buffer.hold(region, type.format());
        get(region.clip(type.bounds()), type.planes(), buffer);
        buffer.pad(type.bounds(), Border.REPLICATED);
    }

    /** This image moved right and down. What comes into view repeats the edge. */
    public Image shifted(int dx, int dy) {
        Image moved = new Image(type);
        int width = type.width();
        int[] from = new int[width];
        int[] to = new int[width];
        for (int channel = 0; channel < type.format().channels().size(); channel++) {
            for (int y = 0; y < type.height(); y++) {
                getRow(channel, Math.max(0, Math.min(type.height() - 1, y - dy)), 0, width, from, 0);
                Arrays.setAll(to, x -> from[Math.max(0, Math.min(width - 1, x - dx))]);
                moved.putRow(channel, y, 0, width, to, 0);
            }
        }
        return moved;
    }

    /** Column x goes to {@code samples[origin + x]}. */
    void getRow(int channel, int y, int left, int right, int[] samples, int origin) {
        ImageFormat.ChannelLayout layout = type.format().channels().get(channel);
        int row = rowStart(layout, y);
        int step = layout.step();
        int shift = layout.shiftX();
        switch (type.format()) {
            case U8 -> {
                for (int x = left; x < right; x++) {
                    samples[origin + x] = bytes[row + x] & 0xFF;
                }
            }
            case S16 -> {
                for (int x = left; x < right; x++) {
                    samples[origin + x] = (short) SHORTS.get(bytes, row + 2 * x);
                }
            }
            case U32 -> {
                for (int x = left; x < right; x++) {
                    samples[origin + x] = (int) INTS.get(bytes, row + 4 * x);
                }
            }
            default -> {
                for (int x = left; x < right; x++) {
                    samples[origin + x] = bytes[row + (x >> shift) * step] & 0xFF;
                }
            }
        }
    }

    void putRow(int channel, int y, int left, int right, int[] samples, int origin) {
        ImageFormat.ChannelLayout layout = type.format().channels().get(channel);
        int row = rowStart(layout, y);
        int step = layout.step();
        int shift = layout.shiftX();
        switch (type.format()) {
            case U8 -> {
                for (int x = left; x < right; x++) {
                    bytes[row + x] = (byte) samples[origin + x];
                }
            }
            case S16 -> {
                for (int x = left; x < right; x++) {
                    SHORTS.set(bytes, row + 2 * x, (short) samples[origin + x]);
                }
            }
            case U32 -> {
                for (int x = left; x < right; x++) {
                    INTS.set(bytes, row + 4 * x, samples[origin + x]);
                }
            }
            default -> {
                for (int x = left; x < right; x++) {
                    bytes[row + (x >> shift) * step] = (byte) samples[origin + x];
                }
            }
        }
    }

    private int rowStart(ImageFormat.ChannelLayout layout, int y) {
        int plane = (int) ((long) type.pixels() * layout.plane() / 4);
        return plane + layout.offset() + (y >> layout.shiftY()) * (type.width() >> layout.shiftX()) * layout.step();
    }
}
