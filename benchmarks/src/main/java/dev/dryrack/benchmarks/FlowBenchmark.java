package dev.dryrack.benchmarks;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/** Flow fidelity on the work that it is compared with SimGrid on. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-Xmx1g", "-XX:+UseSerialGC"})
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class FlowBenchmark {
    private static final String TREE = "'type': 'fat-tree', 'nodesPerLeaf': 16, 'spines': ";

    private static final Collective RING = on("'type': 'switch'", 0.5, "allreduce", "ring", 512, 1 << 20);
    private static final Collective PAIRWISE = on(TREE + 4, 0.5, "alltoall", "pairwise", 512, 1 << 16);
    private static final Collective RABENSEIFNER = on(TREE + 4, 0.5, "allreduce", "rabenseifner", 4096, 1 << 20);
    private static final Collective UNEVEN = on(TREE + 5, 0, "allreduce", "rabenseifner", 4096, 1 << 20);
    private static final Collective TORUS =
            on("'type': 'torus', 'dimensions': [7, 7, 7]", 0, "alltoall", "pairwise", 343, 1 << 16);

    private static Collective on(
            String topology, double latency, String operation, String algorithm, int nodes, int bytes) {
        return Collective.of(
                "ideal-cluster",
                "'headerBytes': 16, 'topology': {%s}, 'link': {'latency': '%s us'}".formatted(topology, latency),
                "'fidelity': 'flow', 'operation': '%s', 'algorithm': '%s', 'nodes': %s, 'bytes': %s"
                        .formatted(operation, algorithm, nodes, bytes));
    }

    @Benchmark
    public double ringOnSwitch() {
        return RING.simulate();
    }

    @Benchmark
    public double pairwiseOnFatTree() {
        return PAIRWISE.simulate();
    }

    @Benchmark
    public double rabenseifnerOnFatTree() {
        return RABENSEIFNER.simulate();
    }

    /** Five spines do not divide a leaf's nodes, so ranks fall out of step. */
    @Benchmark
    public double rabenseifnerOnUnevenTree() {
        return UNEVEN.simulate();
    }

    /** The solver's hard case: ranks are out of step, and all flows are connected through shared links. */
    @Benchmark
    public double pairwiseOnTorus() {
        return TORUS.simulate();
    }
}
