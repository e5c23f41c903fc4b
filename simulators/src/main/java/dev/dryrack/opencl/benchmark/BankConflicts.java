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
import java.util.Map;
import java.util.Set;

/** Reads local memory with a stride between work-items. Words in one bank are read one after another. */
final class BankConflicts implements Benchmark {
    private static final int TILE_BYTES = 8192;
    private static final int UNROLLED = 8;
    private static final int SCALAR_LOADS = 512;

    @Override
    public String name() {
        return "local-memory";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.BANDWIDTH);
    }

    @Override
    public Set<String> reads() {
        return Benchmarks.commonAnd("stride");
    }

    @Override
    public Needs needs(OpenClSpec spec) {
        return new Needs(spec.workGroupSize(), Map.of("type", spec.type()), TILE_BYTES);
    }

    @Override
    public Kernel kernel(OpenClSpec spec, long workGroups) {
        int size = spec.workGroupSize();
        int width = spec.vectorWidth();
        int length = TILE_BYTES / (spec.type().bytes() * width);
        Buffer input = Buffer.input("in", Buffer.Role.TABLE, spec.type(), width, length);
        Buffer tile = Buffer.local("tile", spec.type(), width, length);
        Buffer output = Buffer.output(DataType.FLOAT, 1, workGroups * size);
        Variable sum = new Variable("sum", spec.type(), width);

        List<Statement> reads = new ArrayList<>();
        for (int load = 0; load < UNROLLED; load++) {
            Variable value = new Variable("v" + load, spec.type(), width);
            reads.add(new Statement.Load(
                    value, tile, new Index(requireNonNullElse(spec.stride(), 1), 0, 0, load, length)));
            reads.add(Statement.compute(Operator.ADD, sum, sum, value));
        }
        int trips = SCALAR_LOADS / (UNROLLED * width);
        Index filled = new Index(1, 0, size, 0, length);
        List<Statement> body = new ArrayList<>(List.of(
                new Statement.Repeat(
                        (length + size - 1) / size,
                        List.of(new Statement.Load(sum, input, filled), new Statement.Store(tile, filled, sum))),
                new Statement.Barrier(),
                new Statement.Repeat(trips, reads)));
        body.addAll(Chains.storeSum(sum, output, Index.global(size)));
        double bytes = (double) trips * UNROLLED * tile.elementBytes();
        return new Kernel("local_memory", size, workGroups, List.of(input, tile, output), List.of(), body, 0, bytes);
    }
}
