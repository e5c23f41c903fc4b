package dev.dryrack.opencl.benchmark;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.opencl.kernel.DataType;
import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.opencl.kernel.Operand;
import dev.dryrack.opencl.kernel.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Every work-item does the same amount of work, on one of several paths. A wave runs each path that any lane takes. */
final class Divergence implements Benchmark {
    private static final int TRIPS = 4;

    @Override
    public String name() {
        return "divergence";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.THROUGHPUT);
    }

    @Override
    public Set<String> reads() {
        return Benchmarks.commonAnd("chains", "paths", "runLength");
    }

    @Override
    public Kernel kernel(OpenClSpec spec, long workGroups) {
        Chains chains = Chains.of(spec);
        int steps = chains.stepsPerTrip();
        List<List<Statement>> paths = new ArrayList<>();
        for (int path = 0; path < requireNonNullElse(spec.paths(), 2); path++) {
            // A factor of its own, or a compiler would merge the paths.
            Operand factor = new Operand.Constant(spec.type() == DataType.INT ? 2 * path + 8 : (path + 16) / 256.0);
            paths.add(List.of(new Statement.Repeat(TRIPS, chains.steps(steps, 1, factor))));
        }
        Statement branch = new Statement.Branch(requireNonNullElse(spec.runLength(), 1), paths);
        return chains.kernel("divergence", spec, workGroups, List.of(branch), (long) TRIPS * steps);
    }
}
