package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.S16;
import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.openvx.image.ImageFormat;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Named;
import dev.dryrack.schema.Range;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Point kernels of two images. */
final class PixelArithmetic {

    private PixelArithmetic() {}

    record AbsdiffParams(@Nullable ImageFormat outputFormat) {}

    static List<Pass> absdiff(KernelCall call) {
        ImageType in = alike(call);
        ImageFormat format = outputFormat(call, call.params(AbsdiffParams.class).outputFormat());
        int most = format.maximum();
        return PointLoop.giving(in.as(format), (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
                out[i] = Branchless.min(most, Math.abs(a[i] - b[i]));
            }
        });
    }

    record SumParams(
            @Default("saturate") Overflow policy, @Nullable ImageFormat outputFormat) {}

    static List<Pass> sum(KernelCall call, int sign) {
        SumParams params = call.params(SumParams.class);
        ImageFormat format = outputFormat(call, params.outputFormat());
        ImageType output = call.pair(U8, S16).get(0).as(format);
        int least = format.minimum();
        int most = format.maximum();
        if (params.policy() == Overflow.WRAP) {
            return PointLoop.giving(output, (a, b, out, from, to) -> {
                for (int i = from; i < to; i++) {
                    out[i] = ((a[i] + sign * b[i] - least) & (most - least)) + least;
                }
            });
        }
        return PointLoop.giving(output, (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
                out[i] = Branchless.clamp(a[i] + sign * b[i], least, most);
            }
        });
    }

    enum Rounding {
        @Named("to_zero")
        TO_ZERO,
        @Named("to_nearest_even")
        TO_NEAREST_EVEN
    }

    record MultiplyParams(
            @Default("1") @Range(min = 0, max = 1 << 30) double scale,
            @Default("saturate") Overflow overflowPolicy,
            @Default("to_zero") Rounding roundingPolicy,
            @Nullable ImageFormat outputFormat) {}

    static List<Pass> multiply(KernelCall call) {
        MultiplyParams params = call.params(MultiplyParams.class);
        ImageFormat format = outputFormat(call, params.outputFormat());
        double scale = (float) params.scale();
        boolean nearest = params.roundingPolicy() == Rounding.TO_NEAREST_EVEN;
        return pointwise(call.pair(U8, S16).get(0).as(format), (a, b) -> {
            double product = scale * (a * b);
            return params.overflowPolicy().fit((long) (nearest ? Math.rint(product) : product), format);
        });
    }

    static List<Pass> and(KernelCall call) {
        return PointLoop.giving(call.pair(U8).get(0), (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
                out[i] = a[i] & b[i];
            }
        });
    }

    static List<Pass> or(KernelCall call) {
        return PointLoop.giving(call.pair(U8).get(0), (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
                out[i] = a[i] | b[i];
            }
        });
    }

    static List<Pass> xor(KernelCall call) {
        return PointLoop.giving(call.pair(U8).get(0), (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
                out[i] = a[i] ^ b[i];
            }
        });
    }

    static List<Pass> min(KernelCall call) {
        return PointLoop.giving(alike(call), (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
                out[i] = Branchless.min(a[i], b[i]);
            }
        });
    }

    static List<Pass> max(KernelCall call) {
        return PointLoop.giving(alike(call), (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
                out[i] = Branchless.max(a[i], b[i]);
            }
        });
    }

    /** The type of two inputs that have the same. */
    private static ImageType alike(KernelCall call) {
        ImageType first = call.pair(U8, S16).get(0);
        call.require(1, first);
        return first;
    }

    record AverageParams(@Range(min = 0, max = 1) double alpha) {}

    static List<Pass> weightedAverage(KernelCall call) {
        float alpha = (float) call.params(AverageParams.class).alpha();
        return pointwise(call.pair(U8).get(0), (a, b) -> (int) ((1f - alpha) * b + alpha * a));
    }

    static List<Pass> magnitude(KernelCall call) {
        return PointLoop.giving(call.pair(S16).get(0), (a, b, out, from, to) -> {
            for (int i = from; i < to; i++) {
                out[i] = a[i] * a[i] + b[i] * b[i];
            }
            SquareRoots.replace(out, from, to);
        });
    }

    static List<Pass> phase(KernelCall call) {
        return pointwise(
                call.pair(S16).get(0).as(U8), (gx, gy) -> U8.wrap(Math.round(Math.atan2(gy, gx) * 128 / Math.PI)));
    }

    /** U8 can come only from two U8 images. */
    private static ImageFormat outputFormat(KernelCall call, @Nullable ImageFormat asked) {
        boolean narrow = call.pair(U8, S16).stream().allMatch(input -> input.format() == U8);
        return narrow ? call.output(asked, U8, S16) : call.output(asked, S16);
    }

    private static List<Pass> pointwise(ImageType output, IntBinaryOperator operator) {
        return PointLoop.giving(output, PointLoop.scalar(operator));
    }
}
