package dev.dryrack.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Outcome;
import dev.dryrack.opencl.benchmark.Benchmark;
import dev.dryrack.opencl.benchmark.Benchmarks;
import dev.dryrack.opencl.benchmark.KernelRecipe;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.language.KernelSource;
import dev.dryrack.opencl.unit.Occupancy;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What simulated and measured points have in common: the metrics that a kernel's time gives, and its source. */
final class Figures {
    private Figures() {}

    static Outcome.Builder of(OpenClSpec spec, KernelRecipe kernel, double microseconds) {
        Outcome.Builder outcome = Outcome.builder();
        double itemsPerNanosecond = kernel.range().workItems() / microseconds / 1e3;
        for (Benchmark.Figure figure : Benchmarks.of(spec).figures()) {
            switch (figure) {
                case THROUGHPUT -> outcome.metric(OpenCl.THROUGHPUT, kernel.operations() * itemsPerNanosecond);
                case BANDWIDTH -> outcome.metric(OpenCl.BANDWIDTH, kernel.bytes() * itemsPerNanosecond);
                case LATENCY -> outcome.metric(OpenCl.LATENCY, microseconds / chasedLoads(kernel));
                case LAUNCH -> {}
            }
        }
        KernelSource source = kernel.source();
        Benchmarks.unread(spec).forEach(outcome::warning);
        if (spec.custom()) {
            warnOfInputs(spec, source, outcome);
        }
        return outcome.metric(OpenCl.TIME, microseconds)
                .artifact(Artifact.kept("kernel.cl", () -> source.annotated().getBytes(UTF_8)));
    }

    private static void warnOfInputs(OpenClSpec spec, KernelSource source, Outcome.Builder outcome) {
        // A macro may be there only to size the range or a buffer.
        String sizes = Arrays.asList(spec.globalSize(), spec.localSize(), spec.arguments())
                .toString();
        source.unnamedDefines().stream()
                .filter(name -> !List.of(sizes.split("\\W+")).contains(name))
                .forEach(name -> outcome.warning("defines." + name + " has no effect, as nothing uses that macro"));
        source.code()
                .steeringRead()
                .ifPresent(read -> outcome.warning("addresses or branches depend on what line " + read.position.line()
                        + " reads, and the buffers hold made-up data; an argument's value, fill and max shape it"));
    }

    static @Nullable Double operationsPerByte(KernelRecipe kernel) {
        return kernel.operations() > 0 && kernel.bytes() > 0 ? kernel.operations() / kernel.bytes() : null;
    }

    static double chasedLoads(KernelRecipe kernel) {
        return kernel.bytes() / Integer.BYTES;
    }

    static boolean has(OpenClSpec spec, Benchmark.Figure figure) {
        return Benchmarks.of(spec).figures().contains(figure);
    }

    static String waves(Occupancy occupancy) {
        return occupancy.waves() + (occupancy.waves() == 1 ? " wave" : " waves");
    }
}
