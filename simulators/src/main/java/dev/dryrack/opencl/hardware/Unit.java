package dev.dryrack.opencl.hardware;

/** Execution hardware. Classes of instruction that name the same unit take turns on it. */
public enum Unit {
    VECTOR,
    INTEGER,
    DOUBLE,
    SPECIAL,
    SCALAR,
    LOAD_STORE
}
