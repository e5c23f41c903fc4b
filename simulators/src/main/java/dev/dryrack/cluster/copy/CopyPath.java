package dev.dryrack.cluster.copy;

/** How data leave and reach GPU memory. */
public enum CopyPath {
    AUTO,
    /** Straight from and to the GPUs. */
    PEER,
    /** Through buffers in host memory. */
    STAGED
}
