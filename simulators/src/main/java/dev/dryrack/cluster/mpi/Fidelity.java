package dev.dryrack.cluster.mpi;

/** How closely a collective is simulated. */
public enum Fidelity {
    AUTO,
    FLOW,
    ROUNDS
}
