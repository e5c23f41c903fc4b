package dev.dryrack.cluster.mpi;

/** Where MPI's buffers are. */
public enum Memory {
    HOST,
    DEVICE
}
