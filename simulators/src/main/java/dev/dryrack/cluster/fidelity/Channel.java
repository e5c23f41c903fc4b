package dev.dryrack.cluster.fidelity;

/**
 * What a message costs within a node, or between nodes. Times are in microseconds, and rates in bytes a microsecond.
 *
 * @param eagerLimit the largest message that is sent without waiting for its receiver; negative if none is
 * @param roundTrips how often a larger message's request crosses its route and back before the data leave
 * @param unpackTime the receiver's time for each byte of an eager message
 * @param rankRate the most that one rank moves; it may be infinite
 */
public record Channel(
        double sendOverhead,
        double receiveOverhead,
        double eagerLimit,
        int roundTrips,
        double rendezvousOverhead,
        double unpackTime,
        double rankRate) {

    public boolean isEager(double bytes) {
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
        return receiveOverhead + (isEager(bytes) ? bytes * unpackTime : 0);
    }
}
