package dev.dryrack.opencl.kernel;

import dev.dryrack.opencl.kernel.Operand.Variable;
import java.util.List;

/** A step of a work-item. */
public sealed interface Statement {
    record Compute(Operator operator, Variable result, List<Operand> operands) implements Statement {}

    /** Gives each component a value of its own that depends on the local id, so that no two can share work. */
    record Seed(Variable result, int first) implements Statement {
        static final int DISTINCT_ITEMS = 32;

        /** Small enough that a thousand seeds add up within the range of half. */
        double scale() {
            return result.type() == DataType.INT ? 1 : 1.0 / 64;
        }
    }

    /** Adds up a vector's components, from the first. */
    record Sum(Variable result, Variable vector) implements Statement {}

    record Load(Variable result, Buffer buffer, Index index) implements Statement {}

    /** Replaces a position by the one that the buffer holds there. */
    record Chase(Variable pointer, Buffer buffer) implements Statement {}

    /** Converts the value to the buffer's type, and stores it. */
    record Store(Buffer buffer, Index index, Variable value) implements Statement {}

    record Repeat(int trips, List<Statement> body) implements Statement {}

    /** Work-items take the paths in turn, in runs of {@code run} neighbours. */
    record Branch(int run, List<List<Statement>> paths) implements Statement {
        public int pathOf(int item) {
            return item / run % paths.size();
        }
    }

    record Barrier() implements Statement {}

    static Statement compute(Operator operator, Variable result, Operand... operands) {
        return new Compute(operator, result, List.of(operands));
    }
}
