package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Timing;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Node;
import dev.dryrack.cluster.hardware.NvLink;

/**
 * A time that no algorithm can beat: the latency from one node to another that must hear from it, or the time that
 * the busiest node's links need for the bytes that must cross them.
 */
record PhysicalBound(String name, double microseconds) {
    static PhysicalBound of(CollectivePlan plan, Timing timing) {
        Fabric fabric = plan.run().fabric();
        Cluster cluster = fabric.cluster();
        CollectiveCall call = plan.call();
        int nodes = fabric.nodes();
        NvLink nvlink = cluster.server() == null ? null : cluster.server().nvlink();
        if (plan.run().transport() instanceof DeviceTransport
                && (nodes == 1 || (nvlink != null && nvlink.domainNodes() > 1))) {
            return new PhysicalBound(
                    "the busiest link, for this algorithm", timing.loads().busyTime());
        }
        if (nodes == 1) {
            Node node = cluster.node();
            return new PhysicalBound(
                    "one copy through shared memory",
                    fabric.ranks() == 1 || node == null
                            ? 0
                            : node.sharedMemoryLatency().microseconds()
                                    + call.bytes()
                                            * plan.run().repetitions()
                                            / node.sharedRate(call.workingSet(fabric.ranks(), fabric.ranksPerNode())));
        }
        int hops = hops(fabric, 0, nodes - 1);
        if (call.operation() == Operation.SENDRECV) {
            hops = hops(fabric, nodes - 1, 0);
        } else if (call.operation() == Operation.MULTISTREAM) {
            hops = hops(fabric, 0, nodes / 2);
        } else if (!call.operation().isBetweenTwoRanks()) {
            hops = Math.max(hops, hops(fabric, 0, nodes / 2));
        }
        double latency = hops * fabric.hopLatency();
        double nodeRate =
                fabric.linkRate() * cluster.network().ports() * fabric.wiring().linksPerNode();
        double transfer = bytesAtBusiestNode(plan) * plan.run().repetitions() / nodeRate;
        double nearest = Math.min(hops, fabric.wiring().hops(0, 1)) * fabric.hopLatency();
        return latency > nearest + transfer
                ? new PhysicalBound("the latency of " + hops + " links", latency)
                : new PhysicalBound("the links of one node, and the latency to its neighbour", nearest + transfer);
    }

    private static int hops(Fabric fabric, int from, int to) {
        return fabric.wiring().hops(fabric.endpoint(fabric.placeOf(from), 0), fabric.endpoint(fabric.placeOf(to), 0));
    }

    /** In one direction. */
    private static double bytesAtBusiestNode(CollectivePlan plan) {
        Fabric fabric = plan.run().fabric();
        double elsewhere = fabric.ranks() - fabric.ranksPerNode();
        return plan.call().bytes()
                * switch (plan.call().operation()) {
                    // Switches that reduce can take each vector in once and hand the result out once.
                    case ALLREDUCE -> plan.isOffloaded() ? 1 : 2 * elsewhere / fabric.ranks();
                    case ALLGATHER, REDUCE_SCATTER, GATHER, SCATTER -> elsewhere;
                    case ALLTOALL -> elsewhere * fabric.ranksPerNode();
                    case STREAM, BISTREAM, MULTISTREAM -> Operation.WINDOW;
                    case REDUCE, BCAST, BARRIER, PINGPONG, FETCH, SENDRECV -> 1;
                };
    }
}
