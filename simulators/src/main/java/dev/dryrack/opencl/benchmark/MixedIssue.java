package dev.dryrack.opencl.benchmark;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** Multiple issue: two streams of multiply-adds, of two types, alternate. Does the second come free? */
final class MixedIssue implements Benchmark {
    @Override
    public String name() {
        return "mixed-issue";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.THROUGHPUT);
    }

    @Override
    public Set<String> reads() {
        return Benchmarks.commonAnd("chains", "secondType");
    }

    @Override
    public Needs needs(OpenClSpec spec) {
        return new Needs(
                spec.workGroupSize(),
                List.of(Map.entry("type", spec.type()), Map.entry("secondType", secondType(spec))),
                0);
    }

    @Override
    public KernelRecipe recipe(OpenClSpec spec, long workGroups) {
        Chains chains = Chains.of(spec);
        DataType second = secondType(spec);
        int trips = chains.trips(2 * chains.stepsPerTrip());
        return chains.recipe("mixed-issue", workGroups)
                .define("TRIPS", trips)
                .define("SECOND_SCALAR", second.cName(1))
                .define("SECOND_VECTOR", second.cName(spec.vectorWidth()))
                .define("SECOND_INTEGER", second == DataType.INT)
                .output(2)
                .pass(Chains.factors(spec.type()))
                .pass(Chains.factors(second))
                .does(2 * chains.operations((long) trips * chains.stepsPerTrip()), 0);
    }

    private static DataType secondType(OpenClSpec spec) {
        return requireNonNullElse(spec.secondType(), DataType.INT);
    }
}
