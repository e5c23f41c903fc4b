package dev.dryrack.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Outcome;
import dev.dryrack.opencl.benchmark.Benchmark;
import dev.dryrack.opencl.benchmark.Benchmarks;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.opencl.kernel.OpenClSource;

/** What simulated and measured points have in common: the metrics that a kernel's time gives, and its source. */
final class Figures {
    private Figures() {}

    static Outcome.Builder of(OpenClSpec spec, Kernel kernel, double microseconds) {
        Outcome.Builder outcome = Outcome.builder();
        double itemsPerNanosecond = kernel.workItems() / microseconds / 1e3;
        for (Benchmark.Figure figure : Benchmarks.of(spec).figures()) {
            switch (figure) {
                case THROUGHPUT -> outcome.metric(OpenCl.THROUGHPUT, kernel.operations() * itemsPerNanosecond);
                case BANDWIDTH -> outcome.metric(OpenCl.BANDWIDTH, kernel.bytes() * itemsPerNanosecond);
                case LATENCY -> outcome.metric(OpenCl.LATENCY, microseconds / chasedLoads(kernel));
                case LAUNCH -> {}
            }
        }
        if (kernel.operations() > 0 && kernel.bytes() > 0) {
            outcome.detail("operationsPerByte", kernel.operations() / kernel.bytes());
        }
        Benchmarks.unread(spec).forEach(outcome::warning);
        return outcome.metric(OpenCl.TIME, microseconds)
                .detail("workGroups", kernel.workGroups())
                .artifact(
                        Artifact.kept("kernel.cl", () -> OpenClSource.of(kernel).getBytes(UTF_8)));
    }

    static double chasedLoads(Kernel kernel) {
        return kernel.bytes() / Integer.BYTES;
    }

    static boolean has(OpenClSpec spec, Benchmark.Figure figure) {
        return Benchmarks.of(spec).figures().contains(figure);
    }

    static String percent(double share) {
        return Math.round(100 * share) + "%";
    }
}
