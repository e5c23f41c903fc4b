package dev.dryrack.opencl.ir;

import java.util.Locale;

public enum AddressSpace {
    PRIVATE,
    LOCAL,
    CONSTANT,
    GLOBAL;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
