package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.fidelity.Costs;
import dev.dryrack.network.Wiring;

/**
 * A time that no algorithm can beat: the latency from one node to another that must hear from it, or the time that
 * the busiest node's links need for the bytes that must cross them.
 */
record PhysicalBound(String name, double microseconds) {
    static PhysicalBound of(Plan plan) {
        CollectiveSpec spec = plan.spec();
        Costs costs = plan.run().costs();
        Wiring wiring = plan.run().wiring();
        int nodes = spec.nodes();
        if (nodes == 1) {
            double copy = spec.size() / costs.memoryRate() * spec.repetitions();
            return new PhysicalBound(
                    "one copy through shared memory", spec.ranks() == 1 ? 0 : costs.memoryLatency() + copy);
        }
        int hops = wiring.hops(0, nodes - 1);
        if (spec.operation() == Operation.SENDRECV) {
            hops = wiring.hops(nodes - 1, 0);
        } else if (!spec.operation().isBetweenTwoRanks()) {
            hops = Math.max(hops, wiring.hops(0, nodes / 2));
        }
        double latency = hops * costs.hopLatency();
        double transfer = bytesAtBusiestNode(plan) * spec.repetitions() / (costs.linkRate() * wiring.linksPerNode());
        double nearest = wiring.hops(0, 1) * costs.hopLatency();
        return latency > nearest + transfer
                ? new PhysicalBound("the latency of " + hops + " links", latency)
                : new PhysicalBound("the links of one node, and the latency to its neighbour", nearest + transfer);
    }

    /** In one direction. */
    private static double bytesAtBusiestNode(Plan plan) {
        CollectiveSpec spec = plan.spec();
        double elsewhere = spec.ranks() - spec.perNode();
        return spec.size()
                * switch (spec.operation()) {
                    // Switches that reduce can take each vector in once and hand the result out once.
                    case ALLREDUCE -> plan.choice().isOffload() ? 1 : 2 * elsewhere / spec.ranks();
                    case ALLGATHER, REDUCE_SCATTER, GATHER, SCATTER -> elsewhere;
                    case ALLTOALL -> elsewhere * spec.perNode();
                    case STREAM -> Operation.WINDOW;
                    case REDUCE, BCAST, BARRIER, PINGPONG, SENDRECV -> 1;
                };
    }
}
