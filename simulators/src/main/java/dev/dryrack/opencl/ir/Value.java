package dev.dryrack.opencl.ir;

import org.jspecify.annotations.Nullable;

/**
 * One scalar of a work-item. A temporary is written by one operation, and is not used beyond the branch or loop that
 * holds it. A variable carries a value across those, and only moves read and write it.
 */
public final class Value {
    public enum Kind {
        CONSTANT,
        /** A scalar that the host passes. Its {@link #bits} hold its parameter's position, and below that its own in the parameter. */
        ARGUMENT,
        TEMPORARY,
        VARIABLE
    }

    /** From 0, within one kernel. */
    public final int id;

    public final Kind kind;
    public final ScalarType type;

    /** A constant's value. */
    public final long bits;

    /** What the source calls it, where it has a name. */
    public @Nullable String name;

    /** The operation that gives a temporary. */
    public @Nullable Op definition;

    /** How many loops are round its definition. */
    public int loopDepth;

    /** Whether all the work-items of a work-group that get it, get the same. */
    public boolean uniform = true;

    /** Whether it grows by the same step on each trip of its loop, so that an addition could give it. */
    public boolean stepwise;

    public Value(int id, Kind kind, ScalarType type, long bits) {
        this.id = id;
        this.kind = kind;
        this.type = type;
        this.bits = bits;
    }

    public boolean constant() {
        return kind == Kind.CONSTANT;
    }

    /** Whether it is known before the kernel starts, and so needs no register. */
    public boolean immediate() {
        return kind == Kind.CONSTANT || kind == Kind.ARGUMENT;
    }

    /** The operation that gives it, if that has this opcode. */
    public @Nullable Op from(Opcode opcode) {
        return definition != null && definition.opcode == opcode ? definition : null;
    }

    @Override
    public String toString() {
        if (constant()) {
            return type.floating() ? Double.toString(type.number(bits)) : Long.toString(bits);
        }
        return name == null ? "t" + id : name;
    }
}
