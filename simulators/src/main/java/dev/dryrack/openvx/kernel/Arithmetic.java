package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.Format.S16;
import static dev.dryrack.openvx.image.Format.U8;

import dev.dryrack.openvx.image.Format;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Named;
import dev.dryrack.schema.Range;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Point kernels of two images. */
final class Arithmetic {
    private Arithmetic() {}

    record AbsdiffParams(@Nullable Format outputFormat) {}

    static List<Pass> absdiff(KernelCall call) {
        ImageType in = call.pair(U8, S16).get(0);
        call.require(1, in);
        Format format = outputFormat(call, call.params(AbsdiffParams.class).outputFormat());
        return pointwise(in.as(format), (a, b) -> format.saturate(Math.abs(a - b)));
    }

    record SumParams(
            @Default("saturate") Overflow policy, @Nullable Format outputFormat) {}

    static List<Pass> sum(KernelCall call, int sign) {
        SumParams params = call.params(SumParams.class);
        Format format = outputFormat(call, params.outputFormat());
        return pointwise(
                call.pair(U8, S16).get(0).as(format), (a, b) -> params.policy().fit(a + (long) sign * b, format));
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
            @Nullable Format outputFormat) {}

    static List<Pass> multiply(KernelCall call) {
        MultiplyParams params = call.params(MultiplyParams.class);
        Format format = outputFormat(call, params.outputFormat());
        double scale = (float) params.scale();
        boolean nearest = params.roundingPolicy() == Rounding.TO_NEAREST_EVEN;
        return pointwise(call.pair(U8, S16).get(0).as(format), (a, b) -> {
            double product = scale * (a * b);
            return params.overflowPolicy().fit((long) (nearest ? Math.rint(product) : product), format);
        });
    }

    static List<Pass> bitwise(KernelCall call, IntBinaryOperator operator) {
        return pointwise(call.pair(U8).get(0), operator);
    }

    record AverageParams(@Range(min = 0, max = 1) double alpha) {}

    static List<Pass> weightedAverage(KernelCall call) {
        float alpha = (float) call.params(AverageParams.class).alpha();
        return pointwise(call.pair(U8).get(0), (a, b) -> (int) ((1f - alpha) * b + alpha * a));
    }

    static List<Pass> magnitude(KernelCall call) {
        return pointwise(
                call.pair(S16).get(0),
                (a, b) -> Math.min(Short.MAX_VALUE, (int) (Math.sqrt((double) a * a + (double) b * b) + 0.5)));
    }

    static List<Pass> phase(KernelCall call) {
        return pointwise(
                call.pair(S16).get(0).as(U8), (gx, gy) -> U8.wrap(Math.round(Math.atan2(gy, gx) * 128 / Math.PI)));
    }

    /** U8 can come only from two U8 images. */
    private static Format outputFormat(KernelCall call, @Nullable Format asked) {
        boolean narrow = call.pair(U8, S16).stream().allMatch(input -> input.format() == U8);
        return narrow ? call.output(asked, U8, S16) : call.output(asked, S16);
    }

    private static List<Pass> pointwise(ImageType output, IntBinaryOperator operator) {
        return ImageMapping.of(output, Reach.POINT, (in, out, region) -> {
            int[] a = in[0].samples();
            int[] b = in[1].samples();
            int[] result = out[0].samples();
            for (int y = region.top(); y < region.bottom(); y++) {
                int rowA = in[0].at(0, y);
                int rowB = in[1].at(0, y);
                int row = out[0].at(0, y);
                for (int x = region.left(); x < region.right(); x++) {
                    result[row + x] = operator.applyAsInt(a[rowA + x], b[rowB + x]);
                }
            }
        });
    }
}
