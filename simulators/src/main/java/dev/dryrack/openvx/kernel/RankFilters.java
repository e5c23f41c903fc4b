package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The least, median or greatest of a neighbourhood. */
final class RankFilters {
    private RankFilters() {}

    static List<Pass> erode(KernelCall call) {
        return Separable.each(call.input(U8), new Separable.SeparableFilter(RankFilters::least, RankFilters::least));
    }

    static List<Pass> dilate(KernelCall call) {
        return Separable.each(
                call.input(U8), new Separable.SeparableFilter(RankFilters::greatest, RankFilters::greatest));
    }

    /** The median of nine is the median of the columns' greatest minimum, middle median and least maximum. */
    static List<Pass> median(KernelCall call) {
        return Separable.merged(
                call.input(U8),
                List.of(
                        new Separable.SeparableFilter(RankFilters::least, RankFilters::greatest),
                        new Separable.SeparableFilter(RankFilters::middle, RankFilters::middle),
                        new Separable.SeparableFilter(RankFilters::greatest, RankFilters::least)),
                RankFilters::middle);
    }

    enum Rank {
        MEDIAN,
        MIN,
        MAX
    }

    record MaskParams(
            Rank function, @Range(min = 0, max = 255) List<List<Integer>> mask) {
        MaskParams {
            Stencil.requireOddMatrix("mask", mask);
            if (mask.stream().flatMap(List::stream).allMatch(value -> value == 0)) {
                throw new InvalidInputException("/mask", "expected at least one value that is not 0");
            }
        }
    }

    static List<Pass> nonLinear(KernelCall call) {
        MaskParams params = call.params(MaskParams.class);
        int rows = params.mask().size();
        int columns = params.mask().get(0).size();
        int[] taps = IntStream.range(0, rows * columns)
                .filter(tap -> params.mask().get(tap / columns).get(tap % columns) != 0)
                .toArray();
        int rank = switch (params.function()) {
            case MIN -> 0;
            case MEDIAN -> taps.length / 2;
            case MAX -> taps.length - 1;
        };
        return Stencil.over(params.mask(), taps.length, call.input(U8), (in, from, stride, out, to, count) -> {
            int[] offsets = Arrays.stream(taps)
                    .map(tap -> (tap / columns - rows / 2) * stride + tap % columns - columns / 2)
                    .toArray();
            for (int x = 0; x < count; x++) {
                out[to + x] = select(in, from + x, offsets, rank);
            }
        });
    }

    /** Finds a bit at a time the greatest value with no more than {@code rank} samples below it. */
    private static int select(int[] in, int centre, int[] offsets, int rank) {
        int value = 0;
        for (int bit = 128; bit > 0; bit >>= 1) {
            int below = 0;
            for (int offset : offsets) {
                below += (in[centre + offset] - (value | bit)) >>> 31;
            }
            value |= below <= rank ? bit : 0;
        }
        return value;
    }

    private static void least(int[] a, int[] b, int[] c, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = Branchless.min(a[i], Branchless.min(b[i], c[i]));
        }
    }

    private static void middle(int[] a, int[] b, int[] c, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = Branchless.max(Branchless.min(a[i], b[i]), Branchless.min(Branchless.max(a[i], b[i]), c[i]));
        }
    }

    private static void greatest(int[] a, int[] b, int[] c, int[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = Branchless.max(a[i], Branchless.max(b[i], c[i]));
        }
    }
}
