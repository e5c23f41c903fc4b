package dev.dryrack.cluster.nccl;

import dev.dryrack.cluster.fabric.Flow;
import dev.dryrack.cluster.fabric.Link;
import java.util.function.Supplier;

/**
 * An algorithm laid over a machine. Nothing here depends on the size or the protocol. Amounts are for each byte of the
 * size that nccl-tests prints.
 *
 * @param flow its streams
 * @param timePerByte what the links need, in microseconds
 * @param limit the busiest of them
 * @param timePerByteAtEdge what they would need if the links between the network's switches were never full
 */
record Layout(
        NcclAlgorithm algorithm,
        int ranks,
        Supplier<Flow> flow,
        double timePerByte,
        Link limit,
        double timePerByteAtEdge,
        Hops hops,
        Volume volume) {
    /** The same on a network that never blocks. */
    Layout unblocked() {
        return new Layout(algorithm, ranks, flow, timePerByteAtEdge, limit, timePerByteAtEdge, hops, volume);
    }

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
