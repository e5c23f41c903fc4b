package dev.dryrack.opencl.kernel;

public enum Operator {
    MOVE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    /** The first operand times the second, plus the third. */
    MAD,
    /** The reciprocal square root. */
    RSQRT
}
