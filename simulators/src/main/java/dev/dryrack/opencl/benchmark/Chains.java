package dev.dryrack.opencl.benchmark;

import dev.dryrack.opencl.kernel.Buffer;
import dev.dryrack.opencl.kernel.DataType;
import dev.dryrack.opencl.kernel.Index;
import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.opencl.kernel.Operand;
import dev.dryrack.opencl.kernel.Operand.Variable;
import dev.dryrack.opencl.kernel.Operator;
import dev.dryrack.opencl.kernel.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Independent chains of dependent multiply-adds. Each is a pair that Minsky's circle algorithm turns: x += a y, then
 * y -= a x. So it keeps two values live, as clpeak's chain does, but stays finite, and every step shows in the output.
 * The factor is a power of two, so a device gives the same bits whether or not it fuses the multiply-add.
 * Integers wrap, so they take the product of the pair plus an even number, which keeps odd values odd and distinct.
 */
final class Chains {
    /** About how many scalar multiply-adds a loop's body is unrolled to. */
    private static final int UNROLLED = 256;

    private final String prefix;
    private final DataType type;
    private final int width;
    private final int count;
    private final Operand.Parameter forth;
    private final Operand.Parameter back;

    Chains(String prefix, DataType type, int width, int count) {
        this.prefix = prefix;
        this.type = type;
        this.width = width;
        this.count = count;
        forth = new Operand.Parameter(prefix + "a", type, type == DataType.INT ? 3 : 0.0625);
        back = new Operand.Parameter(prefix + "b", type, type == DataType.INT ? 6 : -0.0625);
    }

    static Chains of(OpenClSpec spec) {
        return new Chains("", spec.type(), spec.vectorWidth(), spec.chains());
    }

    List<Operand.Parameter> parameters() {
        return List.of(forth, back);
    }

    Variable x(int chain) {
        return new Variable(prefix + "x" + chain, type, width);
    }

    Variable y(int chain) {
        return new Variable(prefix + "y" + chain, type, width);
    }

    List<Statement> start() {
        List<Statement> statements = new ArrayList<>();
        for (int chain = 0; chain < count; chain++) {
            statements.add(Statement.compute(Operator.MOVE, x(chain), forth));
            statements.add(new Statement.Seed(y(chain), chain * width));
        }
        return statements;
    }

    /** A chain's multiply-add of that number, which needs the one before it. */
    Statement step(int chain, int number) {
        return step(chain, number, usualFactor());
    }

    private Operand usualFactor() {
        return type == DataType.INT ? back : forth;
    }

    private Statement step(int chain, int number, Operand factor) {
        if (type == DataType.INT) {
            return Statement.compute(Operator.MAD, number % 2 == 0 ? x(chain) : y(chain), x(chain), y(chain), factor);
        }
        return number % 2 == 0
                ? Statement.compute(Operator.MAD, x(chain), y(chain), factor, x(chain))
                : Statement.compute(Operator.MAD, y(chain), x(chain), back, y(chain));
    }

    /** The steps of each chain in one trip of a loop, an even number. */
    int stepsPerTrip() {
        return 2 * Math.max(1, UNROLLED / (2 * count * width));
    }

    /** The trips of that many steps that come nearest to clpeak's work for one work-item. */
    int trips(int steps) {
        double multiplyAdds = type == DataType.INT ? 1024 : 2048;
        return (int) Math.max(1, Math.round(multiplyAdds / (steps * count * width)));
    }

    /** That many steps of every chain, the chains taking turns in runs. */
    List<Statement> steps(int steps, int run) {
        return steps(steps, run, usualFactor());
    }

    List<Statement> steps(int steps, int run, Operand factor) {
        List<Statement> statements = new ArrayList<>();
        for (int first = 0; first < steps; first += run) {
            for (int chain = 0; chain < count; chain++) {
                for (int number = first; number < Math.min(steps, first + run); number++) {
                    statements.add(step(chain, number, factor));
                }
            }
        }
        return statements;
    }

    double operations(long steps) {
        return 2.0 * steps * count * width;
    }

    /** Stores the sum of all chains, so that none is dead code. */
    List<Statement> finish(Buffer output, Index index) {
        List<Statement> statements = new ArrayList<>();
        for (int chain = 1; chain < count; chain++) {
            statements.add(Statement.compute(Operator.ADD, y(0), y(0), y(chain)));
        }
        statements.addAll(storeSum(y(0), output, index));
        return statements;
    }

    static List<Statement> storeSum(Variable vector, Buffer output, Index index) {
        Variable total = new Variable(vector.name() + "_total", vector.type(), 1);
        return List.of(new Statement.Sum(total, vector), new Statement.Store(output, index, total));
    }

    /** A kernel that starts the chains, does the work, and stores their sum. */
    Kernel kernel(String name, OpenClSpec spec, long workGroups, List<Statement> work, long steps) {
        int size = spec.workGroupSize();
        Buffer output = Buffer.output(DataType.FLOAT, 1, workGroups * size);
        List<Statement> body = start();
        body.addAll(work);
        body.addAll(finish(output, Index.global(size)));
        return new Kernel(name, size, workGroups, List.of(output), parameters(), body, operations(steps), 0);
    }
}
