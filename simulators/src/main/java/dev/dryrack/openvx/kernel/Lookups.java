package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.S16;
import static dev.dryrack.openvx.image.ImageFormat.U8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.openvx.image.ImageFormat;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Point kernels of one image. */
final class Lookups {
    private Lookups() {}

    static List<Pass> not(KernelCall call) {
        return PointLoop.giving(call.input(U8), (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
                out[i] = 255 - a[i];
            }
        });
    }

    enum ThresholdType {
        BINARY,
        RANGE
    }

    record ThresholdParams(
            @Default("binary") ThresholdType type,
            @Nullable Integer value,
            @Nullable Integer lower,
            @Nullable Integer upper,
            @Default("255") @Range(min = 0, max = 255) int trueValue,
            @Default("0") @Range(min = 0, max = 255) int falseValue) {
        ThresholdParams {
            if (type == ThresholdType.BINARY && (value == null || lower != null || upper != null)) {
                throw new InvalidInputException(
                        "/value", "a binary threshold needs value, and takes no lower or upper");
            }
            if (type == ThresholdType.RANGE && (value != null || lower == null || upper == null)) {
                throw new InvalidInputException(
                        lower == null ? "/lower" : "/upper", "a range needs lower and upper, and takes no value");
            }
        }
    }

    static List<Pass> threshold(KernelCall call) {
        ThresholdParams params = call.params(ThresholdParams.class);
        int least = nearSamples(params.value() != null ? params.value() + 1L : requireNonNull(params.lower()));
        int most = nearSamples(requireNonNullElse(params.upper(), Integer.MAX_VALUE));
        int inside = params.trueValue();
        int flip = inside ^ params.falseValue();
        // Outside the range, one of the differences is negative, and its sign becomes a mask.
        return PointLoop.giving(call.input(U8, S16).as(U8), (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
                out[i] = inside ^ (flip & (((a[i] - least) | (most - a[i])) >> 31));
            }
        });
    }

    /** A limit with the same effect, from which a sample can be taken without overflow. */
    private static int nearSamples(long limit) {
        return (int) Math.max(-(1 << 16), Math.min(1 << 16, limit));
    }

    record TableParams(@Range(min = 0, max = 255) List<Integer> lut) {
        TableParams {
            if (lut.size() != 256) {
                throw new InvalidInputException("/lut", "expected 256 values, not " + lut.size());
            }
        }
    }

    static List<Pass> tableLookup(KernelCall call) {
        int[] table = call.params(TableParams.class).lut().stream()
                .mapToInt(entry -> entry)
                .toArray();
        return PointLoop.giving(call.input(U8), lookUp(table));
    }

    /** @param table of 256 entries */
    static PointLoop lookUp(int[] table) {
        return (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
                out[i] = table[a[i] & 0xFF];
            }
        };
    }

    record DepthParams(
            @Default("saturate") Overflow policy,
            @Default("0") @Range(min = 0, max = 15) int shift,
            @Nullable ImageFormat outputFormat) {}

    static List<Pass> convertDepth(KernelCall call) {
        DepthParams params = call.params(DepthParams.class);
        ImageType in = call.input(U8, S16);
        ImageFormat format = call.output(params.outputFormat(), in.format() == U8 ? S16 : U8);
        int shift = params.shift();
        if (format == S16) {
            if (shift > 7) {
                throw new InvalidInputException("/params/shift", "expected at most 7 from U8 to S16, not " + shift);
            }
            return PointLoop.giving(in.as(S16), (a, b, out, from, to) -> {
                for (int i = from; i < to; i++) {
                    out[i] = a[i] << shift;
                }
            });
        } else if (params.policy() == Overflow.WRAP) {
            return PointLoop.giving(in.as(U8), (a, b, out, from, to) -> {
                for (int i = from; i < to; i++) {
                    out[i] = (a[i] >> shift) & 0xFF;
                }
            });
        }
        return PointLoop.giving(in.as(U8), (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
                out[i] = Branchless.clamp(a[i] >> shift, 0, 255);
            }
        });
    }
}
