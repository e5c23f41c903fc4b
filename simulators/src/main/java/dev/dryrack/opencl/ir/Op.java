package dev.dryrack.opencl.ir;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * An operation. One on memory has a base and an index as its first operands, and then the values that it writes. Its
 * address is {@code base + (index + bias) * scale + offset}, where the first sum wraps in the index's type.
 */
public final class Op {
    /** The first operand of an operation on memory that is not a part of its address. */
    public static final int DATA = 2;

    public final Opcode opcode;

    /** Of the operands, or of what is in memory. */
    public final ScalarType type;

    public final Value[] operands;
    public final SourcePosition position;
    public Value[] results = {};

    /** From 0, among the operations that are kept. */
    public int id;

    /** Shared by the operations that are one operation on a vector in the source; 0 for a scalar. */
    public int vector;

    public @Nullable MathFunction function;

    /** Whether the source asks for the hardware's own estimate of the function. */
    public boolean approximate;

    public @Nullable WorkItemQuery query;

    /** How an atomic combines its operand with memory: MOVE exchanges, and SELECT compares first. */
    public Opcode update = Opcode.MOVE;

    public AddressSpace space = AddressSpace.PRIVATE;
    public long bias;
    public long scale;
    public long offset;

    public Op(Opcode opcode, ScalarType type, SourcePosition position, Value... operands) {
        this.opcode = opcode;
        this.type = type;
        this.position = position;
        this.operands = operands;
    }

    public Value result() {
        return results[0];
    }

    public boolean onMemory() {
        return opcode == Opcode.LOAD || opcode == Opcode.STORE || opcode == Opcode.ATOMIC;
    }

    /** Whether it only flips a number's sign, which the instruction that uses the result does for nothing. */
    public boolean negates() {
        return opcode == Opcode.SUB && type.floating() && operands[0].constant() && operands[0].bits == Long.MIN_VALUE;
    }

    /** The scalars that a work-item loads or stores. */
    public int width() {
        return opcode == Opcode.STORE ? operands.length - DATA : results.length;
    }

    public int bytes() {
        return width() * type.bytes();
    }

    /** The result for these operands, of an operation that depends on nothing else. */
    public long evaluate(ScalarType resultType, long a, long b, long c) {
        return switch (opcode) {
            case MOVE -> a;
            case CONVERT -> resultType.convert(a, type);
            case REINTERPRET -> resultType.decode(type.encode(a));
            case SELECT -> a != 0 ? b : c;
            case CALL -> requireNonNull(function).apply(type, a, b);
            default -> arithmetic(opcode, a, b, c);
        };
    }

    /** What an atomic leaves in memory. */
    public long updated(long old, long first, long second) {
        return switch (update) {
            case MOVE -> first;
            case SELECT -> old == first ? second : old;
            default -> arithmetic(update, old, first, 0);
        };
    }

    private long arithmetic(Opcode how, long a, long b, long c) {
        return type.floating()
                ? how.onFloats(type, Double.longBitsToDouble(a), Double.longBitsToDouble(b), Double.longBitsToDouble(c))
                : how.onIntegers(type, a, b, c);
    }
}
