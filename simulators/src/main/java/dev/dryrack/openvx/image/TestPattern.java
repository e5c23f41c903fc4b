package dev.dryrack.openvx.image;

import static dev.dryrack.openvx.image.ImageFormat.S16;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Images made from a seed. Each channel is a plane of its own, made with the next seed. */
public enum TestPattern {
    /** Every sample at random. */
    NOISE,
    /** A ramp under rectangles and discs, with a little noise. */
    SHAPES,
    /** One value for each channel. */
    UNIFORM;

    private static final int SHAPE_COUNT = 16;

    /** @param values for {@link #UNIFORM}: one for each channel, or one for all */
    public Image draw(ImageType type, int seed, List<Integer> values, Runnable checkpoint) {
        Image image = new Image(type);
        ImageFormat format = type.format();
        int[] row = new int[type.width()];
        for (int channel = 0; channel < format.channels().size(); channel++) {
            ImageType plane = type.plane(channel);
            ImageFormat.ChannelLayout layout = format.channels().get(channel);
            Xorshift random = new Xorshift(seed + channel);
            int value = values.get(Math.min(channel, values.size() - 1));
            Painter painter = switch (this) {
                case NOISE -> noise(plane.width(), format == S16, random);
                case SHAPES -> shapes(plane.width(), plane.height(), format == S16, random);
                case UNIFORM -> (y, samples) -> Arrays.fill(samples, value);
            };
            for (int y = 0; y < plane.height(); y++) {
                checkpoint.run();
                painter.paint(y, row);
                for (int x = type.width() - 1; layout.shiftX() > 0 && x > 0; x--) {
                    row[x] = row[x / 2];
                }
                image.putRow(channel, y << layout.shiftY(), 0, type.width(), row, 0);
            }
        }
        return image;
    }

    /** Rows are painted from the top down. */
    private interface Painter {
        void paint(int y, int[] samples);
    }

    private static Painter noise(int width, boolean signed, Xorshift random) {
        return (y, samples) -> {
            for (int x = 0; x < width; x++) {
                samples[x] = signed ? random.next() >> 16 : random.next() >>> 24;
            }
        };
    }

    private record DrawnShape(boolean disc, int x, int y, int halfWidth, int halfHeight, int level) {
        void paint(int row, int[] samples, int width) {
            int dy = Math.abs(row - y);
            if (dy <= halfHeight) {
                int reach = disc ? (int) Math.sqrt(halfHeight * halfHeight - dy * dy) : halfWidth;
                Arrays.fill(samples, Math.max(0, x - reach), Math.min(width, x + reach + 1), level);
            }
        }
    }

    private static Painter shapes(int width, int height, boolean signed, Xorshift random) {
        List<DrawnShape> figures = new ArrayList<>();
        for (int k = 0; k < SHAPE_COUNT; k++) {
            figures.add(new DrawnShape(
                    k % 2 == 1,
                    random.below(width),
                    random.below(height),
                    2 + random.below(width / 6 + 1),
                    2 + random.below(height / 6 + 1),
                    random.below(256)));
        }
        int[] ramp = IntStream.range(0, width).map(x -> 32 + 96 * x / width).toArray();
        return (y, samples) -> {
            int rise = 64 * y / height;
            for (int x = 0; x < width; x++) {
                samples[x] = ramp[x] + rise;
            }
            figures.forEach(figure -> figure.paint(y, samples, width));
            for (int x = 0; x < width; x++) {
                int value = Math.max(0, Math.min(255, samples[x] + (random.next() >>> 29) - 4));
                samples[x] = signed ? (value - 128) * 128 : value;
            }
        };
    }

    private static final class Xorshift {
        private int state;

        Xorshift(int seed) {
            int mixed = seed * 0x9E3779B9 + 0x7F4A7C15;
            state = mixed == 0 ? 1 : mixed;
        }

        int next() {
            state ^= state << 13;
            state ^= state >>> 17;
            state ^= state << 5;
            return state;
        }

        int below(int bound) {
            return (next() >>> 8) % bound;
        }
    }
}
