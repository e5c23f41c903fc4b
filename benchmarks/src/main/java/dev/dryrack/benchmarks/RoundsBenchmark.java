package dev.dryrack.benchmarks;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/** Rounds fidelity at the scales that it is for. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-Xmx1g", "-XX:+UseSerialGC"})
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 3, time = 1)
public class RoundsBenchmark {
    private static final Collective MILLION = Collective.of(
            "ideal-cluster",
            "",
            "'operation': 'allreduce', 'algorithm': 'recursive-doubling', 'nodes': 1048576, 'bytes': 12500");
    private static final List<Collective> FULL_NODES = sizes("alltoall", 128, 128);
    private static final List<Collective> THIN_NODES = sizes("alltoall", 16_384, 1);
    private static final List<Collective> ALLREDUCE = sizes("allreduce", 256, 96);

    /** From 1 B to 64 KiB, with the algorithms that the machine chooses. */
    private static List<Collective> sizes(String operation, int nodes, int ranksPerNode) {
        String spec = "'fidelity': 'rounds', 'operation': '%s', 'nodes': %s, 'ranksPerNode': %s, 'bytes': "
                .formatted(operation, nodes, ranksPerNode);
        return IntStream.rangeClosed(0, 16)
                .mapToObj(power -> Collective.of("generic-cluster", "", spec + (1 << power)))
                .toList();
    }

    private static double simulate(List<Collective> sweep) {
        return sweep.stream().mapToDouble(Collective::simulate).sum();
    }

    @Benchmark
    public double allreduceOnAMillionNodes() {
        return MILLION.simulate();
    }

    @Benchmark
    public double alltoallSweepOn128FullNodes() {
        return simulate(FULL_NODES);
    }

    @Benchmark
    public double alltoallSweepOn16384Nodes() {
        return simulate(THIN_NODES);
    }

    /** The largest run of the public logs, as a calibration evaluates it. */
    @Benchmark
    public double allreduceSweepOn24576Ranks() {
        return simulate(ALLREDUCE);
    }
}
