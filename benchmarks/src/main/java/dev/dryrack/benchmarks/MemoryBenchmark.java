package dev.dryrack.benchmarks;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Run with {@code -prof gc}. All that a simulation allocates is an upper bound on the memory that it needs. A ring
 * sends about the square of its ranks in messages, so any memory for each message would show.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-Xmx1g", "-XX:+UseSerialGC"})
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@State(Scope.Benchmark)
public class MemoryBenchmark {
    @Param({"flow 1024", "flow 10240", "rounds 100000", "rounds 1000000"})
    public String fidelityAndRanks = "";

    /** Loading classes allocates too, so that is done beforehand. */
    @Setup
    public void loadClasses() {
        ring("flow", "2");
        ring("rounds", "2");
    }

    @Benchmark
    public double ring() {
        String[] words = fidelityAndRanks.split(" ");
        return ring(words[0], words[1]);
    }

    private static double ring(String fidelity, String nodes) {
        String spec = "'operation': 'allgather', 'algorithm': 'ring', 'bytes': '64 KiB', 'fidelity': '%s', 'nodes': %s";
        return Collective.of("generic-cluster", "", spec.formatted(fidelity, nodes))
                .simulate();
    }
}
