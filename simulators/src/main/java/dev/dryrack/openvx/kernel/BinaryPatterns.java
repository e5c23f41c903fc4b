package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U8;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.schema.Default;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ojala's local binary patterns: a bit for each of eight neighbours, clockwise from the top left. */
record BinaryPatterns(
        @Default("lbp") Coding format, @Nullable Integer kernelSize) {
    private static final int[] COLUMNS = {-1, 0, 1, 1, 1, 0, -1, -1};
    private static final int[] ROWS = {-1, -1, -1, 0, 1, 1, 1, 0};
    /** What {@code ulbp} gives where the ring changes more than twice. */
    private static final int NOT_UNIFORM = 9;

    enum Coding {
        LBP,
        ULBP,
        MLBP
    }

    BinaryPatterns {
        if (kernelSize != null) {
            KernelCall.requireOneOf(
                    "kernelSize", kernelSize, format == Coding.MLBP ? new Integer[] {5} : new Integer[] {3, 5});
        }
    }

    static List<Pass> passes(KernelCall call) {
        BinaryPatterns patterns = call.params(BinaryPatterns.class);
        int radius = patterns.radius();
        Stencil stencil = patterns::row;
        return ImageMapping.of(
                call.input(U8),
                InputReach.halo(radius, radius),
                patterns.format == Coding.LBP ? 1 : 1.5,
                (in, out, region) -> stencil.apply(in[0], out[0], region));
    }

    private int radius() {
        return format == Coding.MLBP ? 2 : requireNonNullElse(kernelSize, 3) / 2;
    }

    private void row(int[] in, int from, int stride, int[] out, int to, int count) {
        int[] ring = new int[8];
        // The diagonal neighbours stay next to the centre, except in mlbp.
        Arrays.setAll(
                ring,
                bit -> (ROWS[bit] * stride + COLUMNS[bit]) * (bit % 2 == 1 || format == Coding.MLBP ? radius() : 1));
        for (int x = 0; x < count; x++) {
            int at = from + x;
            int below = format == Coding.MLBP ? mean(in, at, ring) : in[at] - 1;
            int code = 0;
            for (int bit = 0; bit < 8; bit++) {
                code |= ((below - in[at + ring[bit]]) >>> 31) << bit;
            }
            boolean mixed = format == Coding.ULBP && Integer.bitCount(code ^ ((code >> 1) | ((code & 1) << 7))) > 2;
            out[to + x] = mixed ? NOT_UNIFORM : code;
        }
    }

    private static int mean(int[] in, int at, int[] ring) {
        int sum = 1;
        for (int offset : ring) {
            sum += in[at + offset];
        }
        return sum / 8;
    }
}
