package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.Format.S16;
import static dev.dryrack.openvx.image.Format.U8;

import dev.dryrack.openvx.image.Format;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Weighted sums of a neighbourhood. */
final class LinearFilters {
    private LinearFilters() {}

    static List<Pass> box(KernelCall call) {
        return Stencil.threeByThree(call, (in, from, stride, out, to, count) -> {
            int left = column(in, from - 1, stride, 1);
            int middle = column(in, from, stride, 1);
            for (int x = 0; x < count; x++) {
                int right = column(in, from + x + 1, stride, 1);
                out[to + x] = (left + middle + right) / 9;
                left = middle;
                middle = right;
            }
        });
    }

    static List<Pass> gaussian(KernelCall call) {
        return Stencil.threeByThree(call, (in, from, stride, out, to, count) -> {
            int left = column(in, from - 1, stride, 2);
            int middle = column(in, from, stride, 2);
            for (int x = 0; x < count; x++) {
                int right = column(in, from + x + 1, stride, 2);
                out[to + x] = (left + 2 * middle + right) >> 4;
                left = middle;
                middle = right;
            }
        });
    }

    static List<Pass> sobel(KernelCall call) {
        ImageType gradient = call.input(U8).as(S16);
        Stencil across = LinearFilters::gradientAcross;
        Stencil down = LinearFilters::gradientDown;
        return List.of(new ImageMapping(List.of(gradient, gradient), true, Reach.halo(1, 1), 1, (in, out, region) -> {
            across.apply(in[0], out[0], region);
            down.apply(in[0], out[1], region);
        }));
    }

    private static void gradientAcross(int[] in, int from, int stride, int[] out, int to, int count) {
        int left = column(in, from - 1, stride, 2);
        int middle = column(in, from, stride, 2);
        for (int x = 0; x < count; x++) {
            int right = column(in, from + x + 1, stride, 2);
            out[to + x] = right - left;
            left = middle;
            middle = right;
        }
    }

    private static void gradientDown(int[] in, int from, int stride, int[] out, int to, int count) {
        int left = in[from - 1 + stride] - in[from - 1 - stride];
        int middle = in[from + stride] - in[from - stride];
        for (int x = 0; x < count; x++) {
            int right = in[from + x + 1 + stride] - in[from + x + 1 - stride];
            out[to + x] = left + 2 * middle + right;
            left = middle;
            middle = right;
        }
    }

    private static int column(int[] in, int at, int stride, int centreWeight) {
        return in[at - stride] + centreWeight * in[at] + in[at + stride];
    }

    record ConvolutionParams(
            @Range(min = Short.MIN_VALUE, max = Short.MAX_VALUE)
            List<List<Integer>> conv,

            @Default("1") @Range(min = 1, max = 1L << 31) long scale,
            @Nullable Format outputFormat) {
        ConvolutionParams {
            Stencil.requireOddMatrix("conv", conv);
            if (Long.bitCount(scale) != 1) {
                throw new InvalidInputException("/scale", "expected a power of two, not " + scale);
            }
        }
    }

    static List<Pass> convolution(KernelCall call) {
        ConvolutionParams params = call.params(ConvolutionParams.class);
        Format format = call.output(params.outputFormat(), U8, S16);
        int rows = params.conv().size();
        int columns = params.conv().get(0).size();
        int[] weights = params.conv().stream()
                .flatMap(List::stream)
                .mapToInt(weight -> weight)
                .toArray();
        int shift = Long.numberOfTrailingZeros(params.scale());
        return Stencil.over(
                params.conv(), weights.length, call.input(U8).as(format), (in, from, stride, out, to, count) -> {
                    Arrays.fill(out, to, to + count, 0);
                    for (int tap = 0; tap < weights.length; tap++) {
                        // A convolution flips its matrix.
                        int start = from + (rows / 2 - tap / columns) * stride + columns / 2 - tap % columns;
                        int weight = weights[tap];
                        for (int x = 0; x < count; x++) {
                            out[to + x] += weight * in[start + x];
                        }
                    }
                    for (int at = to; at < to + count; at++) {
                        out[at] = format.saturate(out[at] < 0 ? -(-out[at] >> shift) : out[at] >> shift);
                    }
                });
    }
}
