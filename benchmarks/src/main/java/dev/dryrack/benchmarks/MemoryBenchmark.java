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
@Warmup(iterations = 1)
@Measurement(iterations = 1)
@State(Scope.Benchmark)
public class MemoryBenchmark {
    @Param({"flow 1024", "flow 10240", "rounds 100000", "rounds 1000000"})
    public String fidelityAndRanks = "";

    @Benchmark
    public double ring() {
        String[] words = fidelityAndRanks.split(" ");
        String spec = "'operation': 'allgather', 'algorithm': 'ring', 'bytes': '64 KiB', 'fidelity': '%s', 'nodes': %s";
        return Collective.of("generic-cluster", "", spec.formatted(words[0], words[1]))
                .simulate();
    }
}
