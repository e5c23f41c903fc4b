package dev.dryrack.mpi;

/** How closely a collective is simulated. */
public enum Fidelity {
    AUTO,
    FLOW,
    ROUNDS
}
