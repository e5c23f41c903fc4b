package dev.dryrack.opencl.benchmark;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every benchmark. As a supplier it gives their names. */
public final class Benchmarks implements Supplier<List<String>> {
    public static final List<Benchmark> ALL = List.of(
            new Arithmetic(),
            new GlobalBandwidth(),
            new PointerChase(),
            new BankConflicts(),
            new MixedIssue(),
            new InstructionOrder(),
            new Divergence(),
            new Roofline(),
            new Launch(),
            new NBody(),
            new CustomKernel());

    public static Benchmark of(OpenClSpec spec) {
        return ALL.stream()
                .filter(benchmark -> benchmark.name().equals(spec.benchmark()))
                .findFirst()
                .orElseThrow();
    }

    /** A warning for each field that was set and that the benchmark does not read. */
    public static List<String> unread(OpenClSpec spec) {
        Set<String> read = of(spec).reads();
        return spec.tuned().stream()
                .filter(field -> !read.contains(field))
                .map(field -> field + " has no effect on " + spec.benchmark())
                .toList();
    }

    /** The common fields, and these. */
    static Set<String> commonAnd(String... fields) {
        return Stream.concat(Stream.of("type", "vectorWidth", "workGroupSize", "workGroupsPerUnit"), Stream.of(fields))
                .collect(Collectors.toUnmodifiableSet());
    }

    @Override
    public List<String> get() {
        return ALL.stream().map(Benchmark::name).toList();
    }
}
