package dev.dryrack.opencl.benchmark;

import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.schema.Names;

/** The types that a benchmark can be run on. Integers are unsigned in the source, so that they may wrap. */
public enum DataType {
    FLOAT(ScalarType.FLOAT),
    DOUBLE(ScalarType.DOUBLE),
    INT(ScalarType.UINT),
    HALF(ScalarType.HALF);

    private final ScalarType scalar;

    DataType(ScalarType scalar) {
        this.scalar = scalar;
    }

    public ScalarType scalar() {
        return scalar;
    }

    String cName(int width) {
        return scalar + (width == 1 ? "" : Integer.toString(width));
    }

    @Override
    public String toString() {
        return Names.of(this);
    }
}
