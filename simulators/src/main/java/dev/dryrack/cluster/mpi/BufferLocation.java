package dev.dryrack.cluster.mpi;

/** Where MPI's buffers are. */
public enum BufferLocation {
    HOST,
    DEVICE
}
