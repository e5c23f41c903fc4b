package dev.dryrack.opencl.kernel;

import java.nio.ByteBuffer;
import java.util.Locale;

/** A kernel's scalar types. Integers are unsigned in the source, so that they may wrap. */
public enum DataType {
    FLOAT("float", 4),
    DOUBLE("double", 8),
    INT("uint", 4),
    HALF("half", 2);

    private static final int HALF_FRACTION_BITS = 10;
    private static final int HALF_MIN_EXPONENT = -14;

    private final String cName;
    private final int bytes;

    DataType(String cName, int bytes) {
        this.cName = cName;
        this.bytes = bytes;
    }

    public int bytes() {
        return bytes;
    }

    public String cName(int width) {
        return width == 1 ? cName : cName + width;
    }

    /** The nearest value that the type holds. */
    public double round(double value) {
        return switch (this) {
            case FLOAT -> (float) value;
            case DOUBLE -> value;
            case INT -> (double) ((long) value & 0xffff_ffffL);
            case HALF -> {
                int last = halfExponent(value) - HALF_FRACTION_BITS;
                yield Math.scalb(Math.rint(Math.scalb(value, -last)), last);
            }
        };
    }

    /** Appends a finite value as a device stores it. */
    public void put(ByteBuffer buffer, double value) {
        switch (this) {
            case FLOAT -> buffer.putFloat((float) value);
            case DOUBLE -> buffer.putDouble(value);
            case INT -> buffer.putInt((int) (long) value);
            case HALF -> {
                // A normal number's leading one carries into the exponent's field, which is what its bias needs.
                int exponent = halfExponent(value);
                int significand = (int) Math.rint(Math.scalb(Math.abs(value), HALF_FRACTION_BITS - exponent));
                int bits = ((exponent - HALF_MIN_EXPONENT) << HALF_FRACTION_BITS) + significand;
                buffer.putShort((short) (value < 0 ? bits | 0x8000 : bits));
            }
        }
    }

    /** Reads the next value as a device stores it. */
    public double get(ByteBuffer buffer) {
        return switch (this) {
            case FLOAT -> buffer.getFloat();
            case DOUBLE -> buffer.getDouble();
            case INT -> (double) Integer.toUnsignedLong(buffer.getInt());
            case HALF -> {
                int bits = buffer.getShort();
                int field = Math.max(0, ((bits & 0x7fff) >> HALF_FRACTION_BITS) - 1);
                double significand = (bits & 0x7fff) - (field << HALF_FRACTION_BITS);
                yield Math.scalb(bits < 0 ? -significand : significand, field + HALF_MIN_EXPONENT - HALF_FRACTION_BITS);
            }
        };
    }

    private static int halfExponent(double value) {
        return Math.max(Math.getExponent(value), HALF_MIN_EXPONENT);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
