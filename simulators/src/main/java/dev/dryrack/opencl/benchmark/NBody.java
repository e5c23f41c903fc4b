package dev.dryrack.opencl.benchmark;

import static dev.dryrack.opencl.kernel.Statement.compute;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.opencl.kernel.Buffer;
import dev.dryrack.opencl.kernel.DataType;
import dev.dryrack.opencl.kernel.Index;
import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.opencl.kernel.Operand;
import dev.dryrack.opencl.kernel.Operand.Variable;
import dev.dryrack.opencl.kernel.Operator;
import dev.dryrack.opencl.kernel.Statement;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The case study: the gravity of all bodies on each. The other benchmarks' lessons are its knobs. A work-item has
 * {@code chains} bodies, meets {@code vectorWidth} others at a time, and may read those from a tile in local memory.
 */
final class NBody implements Benchmark {
    private static final List<String> AXES = List.of("x", "y", "z");

    /** What is stored of a body, each in an array of its own. */
    private static final List<String> FIELDS = List.of("x", "y", "z", "mass");

    /** Three subtractions, six multiply-adds, three multiplications and a reciprocal square root. */
    private static final int OPERATIONS = 19;

    private static final Operand SOFTENING = new Operand.Constant(0.25);

    @Override
    public String name() {
        return "case-study";
    }

    @Override
    public List<Figure> figures() {
        return List.of(Figure.THROUGHPUT);
    }

    @Override
    public Set<String> reads() {
        return Benchmarks.commonAnd("chains", "bodies", "tiled");
    }

    @Override
    public Needs needs(OpenClSpec spec) {
        if (spec.type() != DataType.FLOAT && spec.type() != DataType.DOUBLE) {
            throw new InvalidInputException("/spec/type", "the N-body case study needs float or double");
        }
        long tile = (long) FIELDS.size()
                * spec.workGroupSize()
                * spec.vectorWidth()
                * spec.type().bytes();
        return new Needs(spec.workGroupSize(), Map.of("type", spec.type()), tiled(spec) ? tile : 0);
    }

    @Override
    public Kernel kernel(OpenClSpec spec, long workGroups) {
        int size = spec.workGroupSize();
        int width = spec.vectorWidth();
        // Bodies are rounded up to whole vectors, and to whole tiles of one vector for each work-item.
        int granule = tiled(spec) ? size : 1;
        int vectors = granule * (int) Math.ceil((double) requireNonNullElse(spec.bodies(), 4096) / (width * granule));
        Buffer others = bodies("others", spec.type(), width, vectors);
        Buffer own = bodies("own", spec.type(), 1, size * spec.chains());
        Buffer tile = Buffer.local("tile", spec.type(), width, (long) FIELDS.size() * size);
        Buffer output = Buffer.output(DataType.FLOAT, 1, workGroups * size * AXES.size() * spec.chains());

        List<Statement> body = new ArrayList<>();
        List<Statement> finish = new ArrayList<>();
        for (int chain = 0; chain < spec.chains(); chain++) {
            for (String axis : AXES) {
                long row = (long) size * (AXES.indexOf(axis) * spec.chains() + chain);
                Variable pull = vector(spec, "pull_" + axis + chain);
                body.add(new Statement.Load(position(spec, axis, chain), own, new Index(1, 0, 0, row, 0)));
                body.add(compute(Operator.MOVE, pull, new Operand.Constant(0)));
                finish.addAll(Chains.storeSum(pull, output, new Index(1, output.length() / workGroups, 0, row, 0)));
            }
        }
        body.add(tiled(spec) ? throughTiles(spec, others, tile, vectors) : meetAll(spec, others, vectors));
        body.addAll(finish);
        List<Buffer> buffers = tiled(spec) ? List.of(others, own, tile, output) : List.of(others, own, output);
        double operations = (double) OPERATIONS * vectors * width * spec.chains();
        return new Kernel("n_body", size, workGroups, buffers, List.of(), body, operations, 0);
    }

    private static Statement throughTiles(OpenClSpec spec, Buffer others, Buffer tile, int vectors) {
        int size = spec.workGroupSize();
        List<Statement> body = new ArrayList<>();
        for (int field = 0; field < FIELDS.size(); field++) {
            Variable staged = vector(spec, "staged_" + FIELDS.get(field));
            body.add(field, new Statement.Load(staged, others, new Index(1, 0, size, (long) field * vectors, 0)));
            body.add(new Statement.Store(tile, new Index(1, 0, 0, (long) field * size, 0), staged));
        }
        body.addAll(List.of(new Statement.Barrier(), meetAll(spec, tile, size), new Statement.Barrier()));
        return new Statement.Repeat(vectors / size, body);
    }

    private static Statement meetAll(OpenClSpec spec, Buffer others, int vectors) {
        List<Statement> body = new ArrayList<>();
        for (int field = 0; field < FIELDS.size(); field++) {
            Index index = new Index(0, 0, 1, (long) field * vectors, 0);
            body.add(new Statement.Load(vector(spec, FIELDS.get(field)), others, index));
        }
        // The chains' statements alternate, so that neighbours are independent.
        List<List<Statement>> chains = IntStream.range(0, spec.chains())
                .mapToObj(chain -> attract(spec, chain))
                .toList();
        for (int step = 0; step < chains.get(0).size(); step++) {
            for (List<Statement> chain : chains) {
                body.add(chain.get(step));
            }
        }
        return new Statement.Repeat(vectors, body);
    }

    private static List<Statement> attract(OpenClSpec spec, int chain) {
        Variable square = vector(spec, "square" + chain);
        Variable inverse = vector(spec, "inverse" + chain);
        Variable scale = vector(spec, "scale" + chain);
        List<Statement> steps = new ArrayList<>();
        for (String axis : AXES) {
            Variable distance = vector(spec, "d" + axis + chain);
            steps.add(compute(Operator.SUBTRACT, distance, vector(spec, axis), position(spec, axis, chain)));
        }
        for (String axis : AXES) {
            Variable distance = vector(spec, "d" + axis + chain);
            steps.add(compute(Operator.MAD, square, distance, distance, axis.equals("x") ? SOFTENING : square));
        }
        steps.add(compute(Operator.RSQRT, inverse, square));
        steps.add(compute(Operator.MULTIPLY, scale, vector(spec, "mass"), inverse));
        steps.add(compute(Operator.MULTIPLY, inverse, inverse, inverse));
        steps.add(compute(Operator.MULTIPLY, scale, scale, inverse));
        for (String axis : AXES) {
            Variable pull = vector(spec, "pull_" + axis + chain);
            steps.add(compute(Operator.MAD, pull, vector(spec, "d" + axis + chain), scale, pull));
        }
        return steps;
    }

    /** Coordinates and masses scattered between 0 and 1. */
    private static Buffer bodies(String name, DataType type, int width, int vectors) {
        return new Buffer(
                name,
                Buffer.Role.TABLE,
                type,
                width,
                (long) FIELDS.size() * vectors,
                () -> position -> position * 389 % 1021 / 1024.0);
    }

    private static Variable position(OpenClSpec spec, String axis, int chain) {
        return new Variable("own_" + axis + chain, spec.type(), 1);
    }

    private static Variable vector(OpenClSpec spec, String name) {
        return new Variable(name, spec.type(), spec.vectorWidth());
    }

    private static boolean tiled(OpenClSpec spec) {
        return requireNonNullElse(spec.tiled(), false);
    }
}
