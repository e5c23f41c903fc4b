package dev.dryrack.opencl.benchmark;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Set;

/** Streams a buffer from DRAM, neighbouring work-items reading neighbouring vectors unless a stride parts them. */
final class GlobalBandwidth implements Benchmark {
    @Override
    public String name() {
        return "bandwidth";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.BANDWIDTH);
    }

    @Override
    public Set<String> reads() {
        return Benchmarks.commonAnd("loads", "stride", "copy");
    }

    @Override
    public KernelRecipe recipe(OpenClSpec spec, long workGroups) {
        int loads = requireNonNullElse(spec.loads(), 16);
        int stride = requireNonNullElse(spec.stride(), 1);
        return KernelRecipe.typed(spec, workGroups, "bandwidth")
                .define("LOADS", loads)
                .define("STRIDE", stride)
                .define("COPY", requireNonNullElse(spec.copy(), false))
                .stream(loads * stride)
                .output(1)
                .does(0, loads * spec.vectorBytes());
    }
}
