package dev.dryrack.opencl.benchmark;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Set;

/** The same chains as {@link Arithmetic}, written in runs of dependent instructions: does their order matter? */
final class InstructionOrder implements Benchmark {
    @Override
    public String name() {
        return "scheduling";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.THROUGHPUT);
    }

    @Override
    public Set<String> reads() {
        return Benchmarks.commonAnd("chains", "runLength");
    }

    @Override
    public KernelRecipe recipe(OpenClSpec spec, long workGroups) {
        return Chains.of(spec).inRuns(requireNonNullElse(spec.runLength(), 16), workGroups);
    }
}
