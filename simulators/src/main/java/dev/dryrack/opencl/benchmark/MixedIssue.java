package dev.dryrack.opencl.benchmark;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.opencl.kernel.Buffer;
import dev.dryrack.opencl.kernel.DataType;
import dev.dryrack.opencl.kernel.Index;
import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.opencl.kernel.Operand;
import dev.dryrack.opencl.kernel.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Multiple issue: two streams of multiply-adds, of two types, alternate. Does the second come free? */
final class MixedIssue implements Benchmark {
    @Override
    public String name() {
        return "mixed-issue";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.THROUGHPUT);
    }

    @Override
    public Set<String> reads() {
        return Benchmarks.commonAnd("chains", "secondType");
    }

    @Override
    public Needs needs(OpenClSpec spec) {
        return new Needs(spec.workGroupSize(), Map.of("type", spec.type(), "secondType", secondType(spec)), 0);
    }

    @Override
    public Kernel kernel(OpenClSpec spec, long workGroups) {
        Chains first = Chains.of(spec);
        Chains second = new Chains("second_", secondType(spec), spec.vectorWidth(), spec.chains());
        int steps = first.stepsPerTrip();
        int trips = first.trips(2 * steps);
        List<Statement> loop = new ArrayList<>();
        for (int number = 0; number < steps; number++) {
            for (int chain = 0; chain < spec.chains(); chain++) {
                loop.add(first.step(chain, number));
                loop.add(second.step(chain, number));
            }
        }

        int size = spec.workGroupSize();
        Buffer output = Buffer.output(DataType.FLOAT, 1, 2 * workGroups * size);
        List<Statement> body = first.start();
        body.addAll(second.start());
        body.add(new Statement.Repeat(trips, loop));
        body.addAll(first.finish(output, new Index(1, 2L * size, 0, 0, 0)));
        body.addAll(second.finish(output, new Index(1, 2L * size, 0, size, 0)));
        List<Operand.Parameter> parameters = Stream.concat(first.parameters().stream(), second.parameters().stream())
                .toList();
        double operations = 2 * first.operations((long) trips * steps);
        return new Kernel("mixed_issue", size, workGroups, List.of(output), parameters, body, operations, 0);
    }

    private static DataType secondType(OpenClSpec spec) {
        return requireNonNullElse(spec.secondType(), DataType.INT);
    }
}
