package dev.dryrack.opencl.ir;

public enum Opcode {
    MOVE,
    /** From the operation's type to its result's. */
    CONVERT,
    /** The same bits as another type. */
    REINTERPRET,
    ADD,
    SUB,
    MUL,
    /** The first operand times the second, plus the third. */
    MAD,
    DIV,
    REM,
    AND,
    OR,
    XOR,
    SHL,
    SHR,
    MIN,
    MAX,
    LT,
    LE,
    EQ,
    NE,
    /** The second operand if the first is not zero, and else the third. */
    SELECT,
    /** A {@link MathFunction}. */
    CALL,
    /** A {@link WorkItemQuery}, whose operand is the dimension. */
    QUERY,
    LOAD,
    STORE,
    ATOMIC,
    BARRIER,
    /** Ends a block that a condition follows, or with a constant operand the kernel. */
    BRANCH;

    public boolean comparison() {
        return this == LT || this == LE || this == EQ || this == NE;
    }

    public boolean commutative() {
        return switch (this) {
            case ADD, MUL, AND, OR, XOR, EQ, NE -> true;
            default -> false;
        };
    }

    /** Where C leaves the result open, as for a division by zero, it is 0. */
    long onIntegers(ScalarType type, long a, long b, long c) {
        boolean huge = type == ScalarType.ULONG;
        return switch (this) {
            case ADD -> type.wrap(a + b);
            case SUB -> type.wrap(a - b);
            case MUL -> type.wrap(a * b);
            case MAD -> type.wrap(a * b + c);
            case DIV -> b == 0 ? 0 : type.wrap(huge ? Long.divideUnsigned(a, b) : a / b);
            case REM -> b == 0 ? 0 : huge ? Long.remainderUnsigned(a, b) : a % b;
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case SHL -> type.wrap(a << (b & (type.bits() - 1)));
            case SHR -> huge ? a >>> b : a >> (b & (type.bits() - 1));
            case MIN -> less(huge, b, a) ? b : a;
            case MAX -> less(huge, a, b) ? b : a;
            case LT -> less(huge, a, b) ? 1 : 0;
            case LE -> less(huge, b, a) ? 0 : 1;
            case EQ -> a == b ? 1 : 0;
            case NE -> a == b ? 0 : 1;
            default -> throw new IllegalStateException(name());
        };
    }

    long onFloats(ScalarType type, double a, double b, double c) {
        return switch (this) {
            case ADD -> type.of(a + b);
            case SUB -> type.of(a - b);
            case MUL -> type.of(a * b);
            case MAD -> type.of(Math.fma(a, b, c));
            case DIV -> type.of(a / b);
            case MIN -> type.of(b < a || Double.isNaN(a) ? b : a);
            case MAX -> type.of(a < b || Double.isNaN(a) ? b : a);
            case LT -> a < b ? 1 : 0;
            case LE -> a <= b ? 1 : 0;
            case EQ -> a == b ? 1 : 0;
            case NE -> a == b ? 0 : 1;
            default -> throw new IllegalStateException(name());
        };
    }

    private static boolean less(boolean unsigned, long a, long b) {
        return unsigned ? Long.compareUnsigned(a, b) < 0 : a < b;
    }
}
