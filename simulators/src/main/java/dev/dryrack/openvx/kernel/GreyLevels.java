package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Range;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** How many pixels have each grey level, and the kernels that follow from that. */
final class GreyLevels implements ImageReduction.PartialResult<GreyLevels> {
    private static final int COUNT = 256;

    private final long[] counts = new long[COUNT];

    record HistogramParams(
            @Default("256") @Range(min = 1, max = COUNT) int numBins,
            @Default("0") @Range(min = 0, max = COUNT - 1) int offset,
            @Default("256") @Range(min = 1, max = 1 << 16) int range) {}

    static List<Pass> histogram(KernelCall call) {
        HistogramParams params = call.params(HistogramParams.class);
        return List.of(count(call, 1, 4L * params.numBins(), levels -> {
            long[] bins = new long[params.numBins()];
            for (int level = params.offset(); level < Math.min(COUNT, params.offset() + params.range()); level++) {
                bins[(level - params.offset()) * params.numBins() / params.range()] += levels.counts[level];
            }
            return new GraphValue("distribution", bins, null);
        }));
    }

    record Statistics(double mean, double stddev) {}

    static List<Pass> meanStddev(KernelCall call) {
        int pixels = call.input(U8).pixels();
        return List.of(count(call, 1, 2 * Long.BYTES, levels -> {
            double mean = levels.sum(level -> level) / pixels;
            double variance = levels.sum(level -> (level - mean) * (level - mean)) / pixels;
            return new GraphValue("statistics", new Statistics(mean, Math.sqrt(variance)), null);
        }));
    }

    static List<Pass> equalize(KernelCall call) {
        return List.of(
                count(call, 0.5, 4L * COUNT, GreyLevels::equalizer),
                new ImageMapping(List.of(call.input(U8)), true, InputReach.POINT, 0.5, null));
    }

    private static Pass count(
            KernelCall call,
            double weight,
            long partialBytes,
            Function<GreyLevels, ImageReduction.Conclusion> conclusion) {
        call.input(U8);
        return new ImageReduction<>(InputReach.POINT, weight, pixels -> partialBytes, GreyLevels::new, conclusion);
    }

    private PixelFunction equalizer() {
        long darkest =
                Arrays.stream(counts).filter(count -> count > 0).findFirst().orElseThrow();
        long[] cumulative = counts.clone();
        for (int level = 1; level < COUNT; level++) {
            cumulative[level] += cumulative[level - 1];
        }
        long others = cumulative[COUNT - 1] - darkest;
        int[] table = new int[COUNT];
        Arrays.setAll(
                table,
                level ->
                        others == 0 ? level : U8.saturate(((cumulative[level] - darkest) * 255 + others / 2) / others));
        return Lookups.lookUp(table).body();
    }

    private double sum(ToDoubleFunction<Integer> term) {
        return IntStream.range(0, COUNT)
                .mapToDouble(level -> (double) counts[level] * term.applyAsDouble(level))
                .sum();
    }

    @Override
    public void add(TileBuffer in, Rect region) {
        for (int y = region.top(); y < region.bottom(); y++) {
            for (int at = in.at(region.left(), y), end = at + region.width(); at < end; at++) {
                counts[in.samples()[at]]++;
            }
        }
    }

    @Override
    public void merge(GreyLevels other) {
        Arrays.setAll(counts, level -> counts[level] + other.counts[level]);
    }
}
