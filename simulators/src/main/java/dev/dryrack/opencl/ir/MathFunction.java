package dev.dryrack.opencl.ir;

import java.util.Locale;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.util.FastMath;

/**
 * The built-in functions that are more than a few operators, with what each takes at single precision. The counts are
 * assumed: a hardware estimate or a polynomial, with the range reduction round it.
 */
public enum MathFunction {
    FABS(1, 0, 0),
    FLOOR(1, 0, 1),
    CEIL(1, 0, 1),
    TRUNC(1, 0, 1),
    RINT(1, 0, 1),
    ROUND(1, 0, 3),
    SIGN(1, 0, 2),
    COPYSIGN(2, 0, 1),
    FDIM(2, 0, 2),
    FMOD(2, 1, 10),
    LDEXP(2, 0, 2),
    RECIP(1, 1, 0),
    RSQRT(1, 1, 0),
    SQRT(1, 1, 1),
    CBRT(1, 3, 8),
    HYPOT(2, 1, 8),
    EXP(1, 1, 6),
    EXP2(1, 1, 2),
    EXP10(1, 1, 6),
    EXPM1(1, 1, 14),
    LOG(1, 0, 16),
    LOG2(1, 0, 16),
    LOG10(1, 0, 16),
    LOG1P(1, 0, 18),
    POW(2, 2, 40),
    SIN(1, 0, 20),
    COS(1, 0, 20),
    TAN(1, 1, 22),
    ASIN(1, 1, 16),
    ACOS(1, 1, 18),
    ATAN(1, 1, 16),
    ATAN2(2, 1, 22),
    SINH(1, 2, 12),
    COSH(1, 2, 8),
    TANH(1, 2, 10),
    ASINH(1, 1, 24),
    ACOSH(1, 1, 24),
    ATANH(1, 1, 22),
    REMAINDER(2, 1, 14),
    ERF(1, 1, 20),
    ERFC(1, 2, 28),
    CLZ(1, 0, 1),
    POPCOUNT(1, 0, 1),
    MUL_HI(2, 0, 1);

    public final int arity;

    /** Instructions on the special-function unit, and ordinary ones. */
    public final int special;

    public final int ordinary;

    MathFunction(int arity, int special, int ordinary) {
        this.arity = arity;
        this.special = special;
        this.ordinary = ordinary;
    }

    public boolean onIntegers() {
        return this == CLZ || this == POPCOUNT || this == MUL_HI;
    }

    long apply(ScalarType type, long a, long b) {
        long unsigned = a & (-1L >>> (Long.SIZE - type.bits()));
        return switch (this) {
            case CLZ -> Long.numberOfLeadingZeros(unsigned) - (Long.SIZE - type.bits());
            case POPCOUNT -> Long.bitCount(unsigned);
            case MUL_HI -> type.wrap(type.bytes() < Long.BYTES ? (a * b) >> type.bits() : high(type, a, b));
            default -> type.of(apply(type.number(a), type.number(b)));
        };
    }

    private static long high(ScalarType type, long a, long b) {
        return Math.multiplyHigh(a, b) + (type.signed() ? 0 : ((a >> 63) & b) + ((b >> 63) & a));
    }

    private double apply(double x, double y) {
        return switch (this) {
            case FABS -> Math.abs(x);
            case FLOOR -> Math.floor(x);
            case CEIL -> Math.ceil(x);
            case TRUNC -> x < 0 ? Math.ceil(x) : Math.floor(x);
            case RINT -> Math.rint(x);
            case ROUND -> Math.copySign(Math.floor(Math.abs(x) + Math.nextDown(0.5)), x);
            case SIGN -> Double.isNaN(x) ? 0 : Math.signum(x);
            case COPYSIGN -> Math.copySign(x, y);
            case FDIM -> Math.max(x - y, 0);
            case FMOD -> x % y;
            case LDEXP -> Math.scalb(x, (int) y);
            case RECIP -> 1 / x;
            case RSQRT -> 1 / Math.sqrt(x);
            case SQRT -> Math.sqrt(x);
            case CBRT -> StrictMath.cbrt(x);
            case HYPOT -> StrictMath.hypot(x, y);
            case EXP -> StrictMath.exp(x);
            case EXP2 -> StrictMath.pow(2, x);
            case EXP10 -> StrictMath.pow(10, x);
            case EXPM1 -> StrictMath.expm1(x);
            case LOG -> StrictMath.log(x);
            case LOG2 -> StrictMath.log(x) / StrictMath.log(2);
            case LOG10 -> StrictMath.log10(x);
            case LOG1P -> StrictMath.log1p(x);
            case POW -> StrictMath.pow(x, y);
            case SIN -> StrictMath.sin(x);
            case COS -> StrictMath.cos(x);
            case TAN -> StrictMath.tan(x);
            case ASIN -> StrictMath.asin(x);
            case ACOS -> StrictMath.acos(x);
            case ATAN -> StrictMath.atan(x);
            case ATAN2 -> StrictMath.atan2(x, y);
            case SINH -> StrictMath.sinh(x);
            case COSH -> StrictMath.cosh(x);
            case TANH -> StrictMath.tanh(x);
            case ASINH -> FastMath.asinh(x);
            case ACOSH -> FastMath.acosh(x);
            case ATANH -> FastMath.atanh(x);
            case REMAINDER -> Math.IEEEremainder(x, y);
            case ERF -> Double.isNaN(x) ? x : Erf.erf(x);
            case ERFC -> Double.isNaN(x) ? x : Erf.erfc(x);
            case CLZ, POPCOUNT, MUL_HI -> throw new IllegalStateException(name());
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
