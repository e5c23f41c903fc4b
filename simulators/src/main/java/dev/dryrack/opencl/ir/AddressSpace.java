package dev.dryrack.opencl.ir;

import dev.dryrack.schema.Names;

public enum AddressSpace {
    PRIVATE,
    LOCAL,
    CONSTANT,
    GLOBAL;

    @Override
    public String toString() {
        return Names.of(this);
    }
}
