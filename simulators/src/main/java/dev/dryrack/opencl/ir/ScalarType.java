package dev.dryrack.opencl.ir;

import dev.dryrack.schema.Names;

/**
 * OpenCL C's scalar types. A value of any of them is held in a long: an integer extended by its sign or by zeros, and a
 * floating-point number as the bits of the equal double.
 */
public enum ScalarType {
    BOOL(1),
    CHAR(1),
    UCHAR(1),
    SHORT(2),
    USHORT(2),
    INT(4),
    UINT(4),
    LONG(8),
    ULONG(8),
    HALF(2),
    FLOAT(4),
    DOUBLE(8);

    private static final int HALF_FRACTION_BITS = 10;
    private static final int HALF_MIN_EXPONENT = -14;
    private static final int HALF_INFINITY = 0x7c00;

    private final int bytes;

    ScalarType(int bytes) {
        this.bytes = bytes;
    }

    public static ScalarType integer(int bytes, boolean signed) {
        return switch (bytes) {
            case 1 -> signed ? CHAR : UCHAR;
            case 2 -> signed ? SHORT : USHORT;
            case 4 -> signed ? INT : UINT;
            default -> signed ? LONG : ULONG;
        };
    }

    public int bytes() {
        return bytes;
    }

    public int bits() {
        return bytes * Byte.SIZE;
    }

    public boolean floating() {
        return this == FLOAT || this == DOUBLE || this == HALF;
    }

    public boolean signed() {
        return this == INT || this == LONG || this == SHORT || this == CHAR;
    }

    /** An integer type's least value. */
    public long min() {
        return signed() ? -1L << (bits() - 1) : 0;
    }

    /** An integer type's greatest value. */
    public long max() {
        return signed() ? ~min() : wrap(-1);
    }

    /** What is left of an integer in this type. */
    public long wrap(long value) {
        return switch (this) {
            case INT -> (int) value;
            case UINT -> value & 0xffff_ffffL;
            case SHORT -> (short) value;
            case USHORT -> value & 0xffff;
            case CHAR -> (byte) value;
            case UCHAR -> value & 0xff;
            case BOOL -> value == 0 ? 0 : 1;
            default -> value;
        };
    }

    /** The nearest floating-point value, or the integer towards zero. */
    public long of(double number) {
        return switch (this) {
            case FLOAT -> Double.doubleToRawLongBits((float) number);
            case DOUBLE -> Double.doubleToRawLongBits(number);
            case HALF -> Double.doubleToRawLongBits(halfValue(halfBits(number)));
            case BOOL -> number == 0 ? 0 : 1;
            case ULONG -> number >= 0x1p63 ? (long) (number - 0x1p63) + Long.MIN_VALUE : (long) number;
            default -> wrap((long) number);
        };
    }

    public double number(long value) {
        if (floating()) {
            return Double.longBitsToDouble(value);
        }
        return this == ULONG && value < 0 ? value + 0x1p64 : (double) value;
    }

    public long convert(long value, ScalarType from) {
        return floating() || from.floating() ? of(from.number(value)) : wrap(value);
    }

    /** The bits that a device stores. */
    public long encode(long value) {
        return switch (this) {
            case FLOAT -> Float.floatToRawIntBits((float) number(value));
            case HALF -> halfBits(number(value));
            default -> value;
        };
    }

    public long decode(long stored) {
        return switch (this) {
            case FLOAT -> Double.doubleToRawLongBits(Float.intBitsToFloat((int) stored));
            case HALF -> Double.doubleToRawLongBits(halfValue((int) stored & 0xffff));
            default -> wrap(stored);
        };
    }

    /** Stores a value at that position, low byte first. */
    public void write(byte[] memory, int position, long value) {
        long stored = encode(value);
        for (int at = 0; at < bytes; at++) {
            memory[position + at] = (byte) (stored >> (at * Byte.SIZE));
        }
    }

    public long read(byte[] memory, int position) {
        long stored = 0;
        for (int at = 0; at < bytes; at++) {
            stored |= (memory[position + at] & 0xffL) << (at * Byte.SIZE);
        }
        return decode(stored);
    }

    private static int halfBits(double number) {
        if (Double.isNaN(number)) {
            return HALF_INFINITY | 0x200;
        }
        // A normal number's leading one carries into the exponent's field, which is what its bias needs.
        int exponent = Math.min(16, Math.max(Math.getExponent(number), HALF_MIN_EXPONENT));
        double significand = Math.rint(Math.scalb(Math.abs(number), HALF_FRACTION_BITS - exponent));
        int bits = (int) Math.min(HALF_INFINITY, ((exponent - HALF_MIN_EXPONENT) << HALF_FRACTION_BITS) + significand);
        return Math.copySign(1, number) < 0 ? bits | 0x8000 : bits;
    }

    private static double halfValue(int bits) {
        int magnitude = bits & 0x7fff;
        if (magnitude > HALF_INFINITY) {
            return Double.NaN;
        }
        int field = Math.max(0, (magnitude >> HALF_FRACTION_BITS) - 1);
        double significand = magnitude - (field << HALF_FRACTION_BITS);
        double size = magnitude == HALF_INFINITY
                ? Double.POSITIVE_INFINITY
                : Math.scalb(significand, field + HALF_MIN_EXPONENT - HALF_FRACTION_BITS);
        return bits == magnitude ? size : -size;
    }

    @Override
    public String toString() {
        return Names.of(this);
    }
}
