package dev.dryrack.opencl.benchmark;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.opencl.run.Argument;
import dev.dryrack.opencl.run.NdRange;
import dev.dryrack.units.ByteSize;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** One work-item follows a random cycle through a buffer, so that each load waits for the one before. */
final class PointerChase implements Benchmark {
    /** Words between nodes: one node in every 64 bytes. */
    private static final int SPACING = 16;

    private static final int UNROLLED = 16;

    /** Enough that the first, cold, lap of a small buffer counts for little. */
    private static final int MIN_STEPS = 1 << 16;

    @Override
    public String name() {
        return "latency";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.LATENCY);
    }

    @Override
    public Set<String> reads() {
        return Set.of("bytes");
    }

    @Override
    public Needs needs(OpenClSpec spec) {
        return new Needs(1, List.of(), 0);
    }

    @Override
    public long workGroups(OpenClSpec spec) {
        return 1;
    }

    @Override
    public KernelRecipe recipe(OpenClSpec spec, long workGroups) {
        int nodes =
                (int) (requireNonNullElse(spec.bytes(), new ByteSize(16 << 20)).bytes() / (SPACING * Integer.BYTES));
        // A whole lap, or repeats would find their nodes cached; and a little more, so that it does not end at 0.
        int trips = Math.max(MIN_STEPS, nodes) / UNROLLED + 1;
        return new KernelRecipe(NdRange.line(1, 1), List.of("latency"))
                .define("TRIPS", trips)
                .define("LOADS", UNROLLED)
                .input((long) nodes * SPACING, () -> cycle(nodes))
                .output(1)
                .does(0, (double) trips * UNROLLED * Integer.BYTES);
    }

    /** Sattolo's shuffle, which gives one cycle through all nodes. */
    private static Argument.Content cycle(int nodes) {
        int[] next = IntStream.range(0, nodes).toArray();
        Random random = new Random(nodes);
        for (int node = nodes - 1; node > 0; node--) {
            int other = random.nextInt(node);
            int held = next[node];
            next[node] = next[other];
            next[other] = held;
        }
        return (position, type) -> (long) next[(int) (position / SPACING)] * SPACING;
    }
}
