package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.hardware.Mpi;
import org.jspecify.annotations.Nullable;

/**
 * What the library does for a message within a node, or between nodes. Times are in microseconds.
 *
 * @param eagerLimit the largest message that is sent without waiting for its receiver; negative if none is
 * @param roundTrips how often a larger message's request crosses its route and back before the data leave
 * @param unpackTime the receiver's time for each byte of an eager message
 * @param headBytes how much of a larger message goes ahead with its request, as an eager one would
 */
record Channel(
        double sendOverhead,
        double receiveOverhead,
        double eagerLimit,
        int roundTrips,
        double rendezvousOverhead,
        double unpackTime,
        double headBytes) {
    /** No library: a message starts when both ends have reached it. */
    static final Channel FREE = new Channel(0, 0, -1, 0, 0, 0, 0);

    static Channel of(Mpi.@Nullable Transport transport, double unpackTime) {
        return transport == null
                ? FREE
                : new Channel(
                        transport.sendOverhead().microseconds(),
                        transport.receiveOverhead().microseconds(),
                        (double) transport.eagerLimit().bytes(),
                        1,
                        transport.rendezvousOverhead().microseconds(),
                        unpackTime,
                        transport.eagerHead() ? (double) transport.eagerLimit().bytes() : 0);
    }

    boolean isEager(double bytes) {
        return bytes <= eagerLimit;
    }

    /** How often the route's latency is paid. */
    int crossings(double bytes) {
        return isEager(bytes) ? 1 : 1 + 2 * roundTrips;
    }

    double setUp(double bytes) {
        return isEager(bytes) ? 0 : rendezvousOverhead;
    }

    double receiveTime(double bytes) {
        return receiveOverhead + copiedBytes(bytes) * unpackTime;
    }

    /** How much of a message goes through the library's own buffers. */
    double copiedBytes(double bytes) {
        return isEager(bytes) ? bytes : headBytes;
    }
}
