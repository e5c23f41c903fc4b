package dev.dryrack.opencl.benchmark;

import java.util.List;
import java.util.Set;

/** Instruction-level and vector parallelism: how many independent multiply-adds does the device need? */
final class Arithmetic implements Benchmark {
    @Override
    public String name() {
        return "arithmetic";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.THROUGHPUT);
    }

    @Override
    public Set<String> reads() {
        return Benchmarks.commonAnd("chains");
    }

    @Override
    public KernelRecipe recipe(OpenClSpec spec, long workGroups) {
        return Chains.of(spec).inRuns(1, workGroups);
    }
}
