package dev.dryrack.opencl.benchmark;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.opencl.kernel.Buffer;
import dev.dryrack.opencl.kernel.DataType;
import dev.dryrack.opencl.kernel.Index;
import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.opencl.kernel.Operand.Variable;
import dev.dryrack.opencl.kernel.Operator;
import dev.dryrack.opencl.kernel.Statement;
import java.util.List;
import java.util.Set;

/** Loads, and then arithmetic on them. A sweep of the arithmetic crosses from the memory's roof to the pipelines'. */
final class Roofline implements Benchmark {
    private static final int LOADS = 8;

    @Override
    public String name() {
        return "roofline";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.THROUGHPUT, Figure.BANDWIDTH);
    }

    @Override
    public Set<String> reads() {
        return Benchmarks.commonAnd("chains", "multiplyAdds");
    }

    @Override
    public Kernel kernel(OpenClSpec spec, long workGroups) {
        int size = spec.workGroupSize();
        Buffer input =
                Buffer.input("in", Buffer.Role.STREAM, spec.type(), spec.vectorWidth(), workGroups * size * LOADS);
        Buffer output = Buffer.output(DataType.FLOAT, 1, workGroups * size);
        Variable sum = new Variable("sum", spec.type(), spec.vectorWidth());
        Chains chains = Chains.of(spec);
        // The chains share the multiply-adds, and each ends on its second value.
        int steps = 2 * (int) Math.ceil(LOADS * requireNonNullElse(spec.multiplyAdds(), 16) / (2.0 * spec.chains()));
        int perTrip = chains.stepsPerTrip();

        List<Statement> body = chains.start();
        body.addAll(GlobalBandwidth.sumLoads(sum, input, size, LOADS, 1));
        body.add(Statement.compute(Operator.ADD, chains.y(0), chains.y(0), sum));
        if (steps >= perTrip) {
            body.add(new Statement.Repeat(steps / perTrip, chains.steps(perTrip, 1)));
        }
        body.addAll(chains.steps(steps % perTrip, 1));
        body.addAll(chains.finish(output, Index.global(size)));
        double operations = chains.operations(steps) + LOADS * spec.vectorWidth();
        double bytes = LOADS * input.elementBytes();
        return new Kernel(
                "roofline", size, workGroups, List.of(input, output), chains.parameters(), body, operations, bytes);
    }
}
