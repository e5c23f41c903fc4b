package dev.dryrack.openvx.runtime;

/** The resource that is busiest during a stage. */
public enum ChipResource {
    COMPUTE,
    NOC,
    DDR,
    DMA_STARTUP
}
