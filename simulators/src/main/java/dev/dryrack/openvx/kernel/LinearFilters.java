package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.S16;
import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.openvx.image.ImageFormat;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Weighted sums of a neighbourhood. */
final class LinearFilters {
    private LinearFilters() {}

    static List<Pass> box(KernelCall call) {
        return Separable.each(call.input(U8), new Separable.SeparableFilter(LinearFilters::sum, LinearFilters::ninth));
    }

    static List<Pass> gaussian(KernelCall call) {
        return Separable.each(
                call.input(U8), new Separable.SeparableFilter(LinearFilters::smooth, LinearFilters::sixteenth));
    }

    static List<Pass> sobel(KernelCall call) {
        return Separable.each(
                call.input(U8).as(S16),
                new Separable.SeparableFilter(LinearFilters::smooth, LinearFilters::slope),
                new Separable.SeparableFilter(LinearFilters::slope, LinearFilters::smooth));
    }

    private static void sum(int[] a, int[] b, int[] c, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = a[i] + b[i] + c[i];
        }
    }

    /** Division has no vector form. 7282 / 2^16 gives the same quotient for every sum of nine bytes. */
    private static void ninth(int[] a, int[] b, int[] c, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = ((a[i] + b[i] + c[i]) * 7282) >> 16;
        }
    }

    private static void smooth(int[] a, int[] b, int[] c, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = a[i] + 2 * b[i] + c[i];
        }
    }

    private static void sixteenth(int[] a, int[] b, int[] c, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = (a[i] + 2 * b[i] + c[i]) >> 4;
        }
    }

    private static void slope(int[] a, int[] b, int[] c, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = c[i] - a[i];
        }
    }

    record ConvolutionParams(
            @Range(min = Short.MIN_VALUE, max = Short.MAX_VALUE)
            List<List<Integer>> conv,

            @Default("1") @Range(min = 1, max = 1L << 31) long scale,
            @Nullable ImageFormat outputFormat) {
        ConvolutionParams {
            Stencil.requireOddMatrix("conv", conv);
            if (Long.bitCount(scale) != 1) {
                throw new InvalidInputException("/scale", "expected a power of two, not " + scale);
            }
        }
    }

    static List<Pass> convolution(KernelCall call) {
        ConvolutionParams params = call.params(ConvolutionParams.class);
        ImageFormat format = call.output(params.outputFormat(), U8, S16);
        int rows = params.conv().size();
        int columns = params.conv().get(0).size();
        int[] weights = params.conv().stream()
                .flatMap(List::stream)
                .mapToInt(weight -> weight)
                .toArray();
        int shift = Long.numberOfTrailingZeros(params.scale());
        int least = format.minimum();
        int most = format.maximum();
        return Stencil.over(
                params.conv(), weights.length, call.input(U8).as(format), (in, from, stride, out, to, count) -> {
                    WeightedSum sum = new WeightedSum(count);
                    for (int tap = 0; tap < weights.length; tap++) {
                        // A convolution flips its matrix.
                        sum.add(
                                in,
                                from + (rows / 2 - tap / columns) * stride + columns / 2 - tap % columns,
                                weights[tap]);
                    }
                    int[] sums = sum.totals();
                    int remainder = (int) params.scale() - 1;
                    for (int x = 0; x < count; x++) {
                        // A negative sum is first raised, so that the shift rounds towards zero.
                        sums[x] = Branchless.clamp((sums[x] + ((sums[x] >> 31) & remainder)) >> shift, least, most);
                    }
                    System.arraycopy(sums, 0, out, to, count);
                });
    }
}
