package dev.dryrack.opencl.unit;

/** What a compute unit's accesses to memory queue for. */
public enum SharedResource {
    DRAM,
    /** The first cache's port, and the turns that atomics take. */
    CACHE,
    BANKS
}
