package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.S16;
import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the pixels that are greatest in their windows. Of equal ones, the last in reading order is kept. */
record NonMaxSuppression(
        @Default("3") @Range(min = 1, max = 255) int winSize) {
    NonMaxSuppression {
        if (winSize % 2 == 0) {
            throw new InvalidInputException("/winSize", "expected an odd number, not " + winSize);
        }
    }

    static List<Pass> passes(KernelCall call) {
        int size = call.params(NonMaxSuppression.class).winSize();
        boolean masked = call.operands(1, 2).size() == 2;
        ImageType type = call.image(0, U8, S16).type();
        if (masked) {
            call.require(1, type.as(U8));
        }
        int suppressed = type.format().minimum();
        return ImageMapping.of(type, InputReach.halo(size / 2, size / 2), size * size / 9.0, (in, out, region) -> {
            int[] samples = in[0].samples();
            int[] mask = masked ? in[1].samples() : null;
            for (int y = region.top(); y < region.bottom(); y++) {
                for (int at = in[0].at(region.left(), y), end = at + region.width(); at < end; at++) {
                    out[0].samples()[at] =
                            isKept(samples, mask, at, in[0].stride(), size / 2) ? samples[at] : suppressed;
                }
            }
        });
    }

    /** A pixel under the mask is kept, and suppresses nothing. */
    private static boolean isKept(int[] samples, int @Nullable [] mask, int centre, int stride, int radius) {
        if (mask != null && mask[centre] != 0) {
            return true;
        }
        for (int row = centre - radius * stride; row <= centre + radius * stride; row += stride) {
            for (int at = row - radius; at <= row + radius; at++) {
                boolean beats = at > centre ? samples[at] >= samples[centre] : samples[at] > samples[centre];
                if (beats && (mask == null || mask[at] == 0)) {
                    return false;
                }
            }
        }
        return true;
    }
}
