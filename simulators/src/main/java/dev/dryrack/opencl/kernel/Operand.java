package dev.dryrack.opencl.kernel;

/** What a statement reads. A scalar beside vectors stands for each of their components. */
public sealed interface Operand {
    /** A work-item's own scalar or vector. */
    record Variable(String name, DataType type, int width) implements Operand {}

    /** A kernel argument. A compiler cannot know its value, and so cannot fold the work away. */
    record Parameter(String name, DataType type, double value) implements Operand {}

    record Constant(double value) implements Operand {}
}
