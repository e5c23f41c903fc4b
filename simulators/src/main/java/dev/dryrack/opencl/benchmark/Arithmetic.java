package dev.dryrack.opencl.benchmark;

import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.opencl.kernel.Statement;
import java.util.List;
import java.util.Set;

/** Instruction-level and vector parallelism: how many independent multiply-adds does the device need? */
final class Arithmetic implements Benchmark {
    @Override
    public String name() {
        return "arithmetic";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.THROUGHPUT);
    }

    @Override
    public Set<String> reads() {
        return Benchmarks.commonAnd("chains");
    }

    @Override
    public Kernel kernel(OpenClSpec spec, long workGroups) {
        Chains chains = Chains.of(spec);
        int steps = chains.stepsPerTrip();
        int trips = chains.trips(steps);
        Statement loop = new Statement.Repeat(trips, chains.steps(steps, 1));
        return chains.kernel("arithmetic", spec, workGroups, List.of(loop), (long) trips * steps);
    }
}
