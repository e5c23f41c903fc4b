package dev.dryrack.cluster.mpi;

/** What carries out a collective. */
public enum Library {
    MPI,
    NCCL,
    /** RDMA requests with no library above them. */
    VERBS
}
