package dev.dryrack.kind;

import java.util.Set;

/**
 * What a job needs of a worker, or what a worker offers. A job goes only to a worker with the same hardware and at least
 * its privileges.
 *
 * @param hardware empty for a worker's own threads, which simulate
 * @param privileges what the worker's operator must have allowed, each by a flag {@code --allow-NAME}
 */
public record Capability(String hardware, Set<String> privileges) {
    public static final Capability SIMULATION = new Capability("", Set.of());

    /** Starting MPI jobs on real nodes. */
    public static final Capability CLUSTER = new Capability("cluster", Set.of());

    /** Running code that a user wrote on a real device. */
    public static final String KERNELS = "kernels";

    public static Capability ofDevice(String model, Set<String> privileges) {
        return new Capability("device:" + model, privileges);
    }

    public boolean simulates() {
        return hardware.isEmpty();
    }
}
