package dev.dryrack.cluster.nccl;

import dev.dryrack.cluster.hardware.Link;

/**
 * An algorithm laid over a machine. Nothing here depends on the size or the protocol. Amounts are for each byte of the
 * size that nccl-tests prints.
 *
 * @param timePerByte what the links need, in microseconds
 * @param limit the busiest of them
 */
record Layout(Algorithm algorithm, double timePerByte, Link limit, Hops hops, Volume volume) {
    /**
     * The hops that the first byte takes, one after another.
     *
     * @param networkLatency the hardware's part of a hop between nodes
     * @param depth how many chunks' time it takes to fill the pipeline
     */
    record Hops(double nvlink, double pcie, double network, double networkLatency, double depth) {
        double all() {
            return nvlink + pcie + network;
        }
    }

    /**
     * What the busiest GPU's channels handle.
     *
     * @param sent to all others
     * @param perStep to one other in one step
     * @param peers how many others it sends to at once, each on channels of its own
     * @param copied within its own memory, while it sends nothing
     */
    record Volume(double sent, double perStep, int peers, double copied) {}
}
