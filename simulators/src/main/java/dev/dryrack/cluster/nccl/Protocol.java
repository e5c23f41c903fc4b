package dev.dryrack.cluster.nccl;

/** How one GPU's kernel tells the next that data have arrived. */
public enum Protocol {
    AUTO,
    LL,
    LL128,
    SIMPLE
}
