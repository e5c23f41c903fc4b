package dev.dryrack.opencl.benchmark;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.opencl.kernel.Statement;
import java.util.List;
import java.util.Set;

/** The same chains as {@link Arithmetic}, written in runs of dependent instructions: does their order matter? */
final class InstructionOrder implements Benchmark {
    @Override
    public String name() {
        return "scheduling";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.THROUGHPUT);
    }

    @Override
    public Set<String> reads() {
        return Benchmarks.commonAnd("chains", "runLength");
    }

    @Override
    public Kernel kernel(OpenClSpec spec, long workGroups) {
        Chains chains = Chains.of(spec);
        int steps = chains.stepsPerTrip();
        int trips = chains.trips(steps);
        Statement loop = new Statement.Repeat(trips, chains.steps(steps, requireNonNullElse(spec.runLength(), 16)));
        return chains.kernel("scheduling", spec, workGroups, List.of(loop), (long) trips * steps);
    }
}
