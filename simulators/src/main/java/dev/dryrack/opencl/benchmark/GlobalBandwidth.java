package dev.dryrack.opencl.benchmark;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.opencl.kernel.Buffer;
import dev.dryrack.opencl.kernel.DataType;
import dev.dryrack.opencl.kernel.Index;
import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.opencl.kernel.Operand.Variable;
import dev.dryrack.opencl.kernel.Operator;
import dev.dryrack.opencl.kernel.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Streams a buffer from DRAM, neighbouring work-items reading neighbouring vectors unless a stride parts them. */
final class GlobalBandwidth implements Benchmark {
    @Override
    public String name() {
        return "bandwidth";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.BANDWIDTH);
    }

    @Override
    public Set<String> reads() {
        return Benchmarks.commonAnd("loads", "stride", "copy");
    }

    @Override
    public Kernel kernel(OpenClSpec spec, long workGroups) {
        int size = spec.workGroupSize();
        int loads = requireNonNullElse(spec.loads(), 16);
        int stride = requireNonNullElse(spec.stride(), 1);
        Buffer input = Buffer.input(
                "in", Buffer.Role.STREAM, spec.type(), spec.vectorWidth(), workGroups * size * loads * stride);
        Variable sum = new Variable("sum", spec.type(), spec.vectorWidth());
        List<Statement> body = sumLoads(sum, input, size, loads, stride);

        Buffer output;
        if (requireNonNullElse(spec.copy(), false)) {
            output = Buffer.output(spec.type(), spec.vectorWidth(), workGroups * size);
            body.add(new Statement.Store(output, Index.global(size), sum));
        } else {
            output = Buffer.output(DataType.FLOAT, 1, workGroups * size);
            body.addAll(Chains.storeSum(sum, output, Index.global(size)));
        }
        double bytes = (double) loads * input.elementBytes();
        return new Kernel("bandwidth", size, workGroups, List.of(input, output), List.of(), body, 0, bytes);
    }

    /** A work-group reads one stretch of the input, a row of its own size at a time. */
    static List<Statement> sumLoads(Variable sum, Buffer input, int workGroupSize, int loads, int stride) {
        long row = (long) workGroupSize * stride;
        List<Statement> statements = new ArrayList<>();
        for (int load = 0; load < loads; load++) {
            Variable value = load == 0 ? sum : new Variable("v" + load, sum.type(), sum.width());
            statements.add(new Statement.Load(value, input, new Index(stride, row * loads, 0, row * load, 0)));
            if (load > 0) {
                statements.add(Statement.compute(Operator.ADD, sum, sum, value));
            }
        }
        return statements;
    }
}
