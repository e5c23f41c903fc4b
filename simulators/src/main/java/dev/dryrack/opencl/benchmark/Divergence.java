package dev.dryrack.opencl.benchmark;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Set;

/** Every work-item does the same amount of work, on one of several paths. A wave runs each path that any lane takes. */
final class Divergence implements Benchmark {
    private static final int TRIPS = 4;

    @Override
    public String name() {
        return "divergence";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.THROUGHPUT);
    }

    @Override
    public Set<String> reads() {
        return Benchmarks.commonAnd("chains", "paths", "runLength");
    }

    @Override
    public KernelRecipe recipe(OpenClSpec spec, long workGroups) {
        Chains chains = Chains.of(spec);
        return chains.recipe("divergence", workGroups)
                .define("TRIPS", TRIPS)
                .define("PATHS", requireNonNullElse(spec.paths(), 2))
                .define("NEIGHBOURS", requireNonNullElse(spec.runLength(), 1))
                .output(1)
                .pass(Chains.factors(spec.type()))
                .does(chains.operations((long) TRIPS * chains.stepsPerTrip()), 0);
    }
}
