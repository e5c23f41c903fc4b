package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;

/** For each pixel of a remap's output, the position in the input that it reads. */
sealed interface RemapTable {
    /** Two float32. */
    int BYTES_PER_PIXEL = 8;

    float sourceX(int x, int y);

    float sourceY(int x, int y);

    /** Radial distortion about the principal point (cx, cy), with focal lengths in pixels. */
    record Lens(
            @Range(min = 1e-6, max = 1e9) double fx,
            @Range(min = 1e-6, max = 1e9) double fy,
            @Range(min = -1e9, max = 1e9) double cx,
            @Range(min = -1e9, max = 1e9) double cy,
            @Default("0") @Range(min = -1e9, max = 1e9) double k1,
            @Default("0") @Range(min = -1e9, max = 1e9) double k2)
            implements RemapTable {
        @Override
        public float sourceX(int x, int y) {
            return (float) (cx + (x - cx) * stretch(x, y));
        }

        @Override
        public float sourceY(int x, int y) {
            return (float) (cy + (y - cy) * stretch(x, y));
        }

        private double stretch(int x, int y) {
            double u = (x - cx) / fx;
            double v = (y - cy) / fy;
            double q = u * u + v * v;
            return 1 + k1 * q + k2 * q * q;
        }
    }

    /** @param matrix two rows of three, one after the other */
    record AffineTable(double[] matrix) implements RemapTable {
        @Override
        public float sourceX(int x, int y) {
            return (float) (matrix[0] * x + matrix[1] * y + matrix[2]);
        }

        @Override
        public float sourceY(int x, int y) {
            return (float) (matrix[3] * x + matrix[4] * y + matrix[5]);
        }
    }

    record StoredTable(FloatBuffer pairs, int width) implements RemapTable {
        static StoredTable of(byte[] file, ImageType output) {
            long expected = (long) BYTES_PER_PIXEL * output.pixels();
            if (file.length != expected) {
                throw new InvalidInputException(
                        "/params/file",
                        "the table has " + file.length + " bytes, but an output of " + output.width() + "x"
                                + output.height() + " needs " + expected
                                + ": two little-endian float32 a pixel; set outputWidth and outputHeight to the table's size");
            }
            return new StoredTable(
                    ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer(), output.width());
        }

        @Override
        public float sourceX(int x, int y) {
            return pairs.get(2 * (y * width + x));
        }

        @Override
        public float sourceY(int x, int y) {
            return pairs.get(2 * (y * width + x) + 1);
        }
    }
}
