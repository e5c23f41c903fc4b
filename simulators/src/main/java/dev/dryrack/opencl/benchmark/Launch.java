package dev.dryrack.opencl.benchmark;

import dev.dryrack.opencl.kernel.Buffer;
import dev.dryrack.opencl.kernel.DataType;
import dev.dryrack.opencl.kernel.Index;
import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.opencl.kernel.Operand.Variable;
import dev.dryrack.opencl.kernel.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A kernel that stores one value a work-item, timed from its enqueueing: what does it cost to start one? */
final class Launch implements Benchmark {
    @Override
    public String name() {
        return "launch";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.LAUNCH);
    }

    @Override
    public Set<String> reads() {
        return Set.of("workGroupSize", "workGroupsPerUnit");
    }

    @Override
    public Needs needs(OpenClSpec spec) {
        return new Needs(spec.workGroupSize(), Map.of(), 0);
    }

    @Override
    public long workGroups(OpenClSpec spec) {
        return 1;
    }

    @Override
    public Kernel kernel(OpenClSpec spec, long workGroups) {
        int size = spec.workGroupSize();
        Buffer output = Buffer.output(DataType.FLOAT, 1, workGroups * size);
        Variable value = new Variable("value", DataType.FLOAT, 1);
        List<Statement> body =
                List.of(new Statement.Seed(value, 1), new Statement.Store(output, Index.global(size), value));
        return new Kernel("launch", size, workGroups, List.of(output), List.of(), body, 0, 0);
    }
}
