package dev.dryrack.openvx.runtime;

/** The resource that is busiest during a stage. */
public enum Limit {
    COMPUTE,
    NOC,
    DDR,
    DMA_STARTUP
}
