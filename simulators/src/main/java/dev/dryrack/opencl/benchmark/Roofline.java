package dev.dryrack.opencl.benchmark;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Set;

/** Loads, and then arithmetic on them. A sweep of the arithmetic crosses from the memory's roof to the pipelines'. */
final class Roofline implements Benchmark {
    private static final int LOADS = 8;

    @Override
    public String name() {
        return "roofline";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.THROUGHPUT, Figure.BANDWIDTH);
    }

    @Override
    public Set<String> reads() {
        return Benchmarks.commonAnd("chains", "multiplyAdds");
    }

    @Override
    public KernelRecipe recipe(OpenClSpec spec, long workGroups) {
        Chains chains = Chains.of(spec);
        // The chains share the multiply-adds, and each ends on its second value.
        int steps = 2 * (int) Math.ceil(LOADS * requireNonNullElse(spec.multiplyAdds(), 16) / (2.0 * spec.chains()));
        return chains
                .recipe("roofline", workGroups)
                .define("LOADS", LOADS)
                .define("TRIPS", steps / chains.stepsPerTrip())
                .define("LAST_STEPS", steps % chains.stepsPerTrip())
                .stream(LOADS)
                .output(1)
                .pass(Chains.factors(spec.type()))
                .does(chains.operations(steps) + LOADS * spec.vectorWidth(), LOADS * spec.vectorBytes());
    }
}
