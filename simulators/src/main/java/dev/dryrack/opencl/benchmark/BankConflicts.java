package dev.dryrack.opencl.benchmark;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads local memory with a stride between work-items. Words in one bank are read one after another. */
final class BankConflicts implements Benchmark {
    private static final int TILE_BYTES = 8192;
    private static final int UNROLLED = 8;
    private static final int SCALAR_LOADS = 512;

    @Override
    public String name() {
        return "local-memory";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.BANDWIDTH);
    }

    @Override
    public Set<String> reads() {
        return Benchmarks.commonAnd("stride");
    }

    @Override
    public Needs needs(OpenClSpec spec) {
        return new Needs(spec.workGroupSize(), List.of(Map.entry("type", spec.type())), TILE_BYTES);
    }

    @Override
    public KernelRecipe recipe(OpenClSpec spec, long workGroups) {
        int length = TILE_BYTES / spec.vectorBytes();
        int trips = SCALAR_LOADS / (UNROLLED * spec.vectorWidth());
        return KernelRecipe.typed(spec, workGroups, "local-memory")
                .define("LENGTH", length)
                .define("STRIDE", requireNonNullElse(spec.stride(), 1))
                .define("TRIPS", trips)
                .define("LOADS", UNROLLED)
                .input(length, () -> KernelRecipe.SMALL_NUMBERS)
                .output(1)
                .does(0, trips * UNROLLED * spec.vectorBytes());
    }
}
