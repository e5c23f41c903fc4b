package dev.dryrack.cluster.nccl;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.nccl.Island.Rail;
import java.util.List;

/**
 * Lays rings.
 *
 * <p>Take an allreduce on a ring of two nodes with eight GPUs and eight ports. Each of the 16 ranks passes 2 x 15/16 of the
 * vector to the next. So that much crosses each NVLink hop, and each port sends an eighth of it. The busiest of those
 * links sets the time for a byte.
 */
record RingLayouts(IslandMap on) {
    Layout ring(Operation operation) {
        boolean chain = operation == Operation.BCAST || operation == Operation.REDUCE;
        int laps = operation == Operation.ALLREDUCE ? 2 : 1;
        double sent = chain ? 1 : laps * (on.ranks - 1) / on.ranks;
        Streams streams = on.streams();
        for (List<Island> group : on.groups) {
            for (Island island : on.detailed(group)) {
                ringWithin(streams, island, group.size() > 1, chain, sent);
            }
            for (int i = 0; group.size() > 1 && i < group.size(); i++) {
                on.connect(streams, group.get(i), group.get((i + 1) % group.size()), on.channelsPerRail(), sent);
            }
        }
        Layout.Hops hops =
                on.hops(laps * (on.ranks - on.islands), laps * (on.islands - 1), streams, chain ? on.ranks - 1 : 1);
        Layout.Volume volume = new Layout.Volume(sent, chain ? 1 : 1 / on.ranks, 1, chain ? 0 : 1 / on.ranks);
        return streams.layout(NcclAlgorithm.RING, 1, hops, volume);
    }

    /** On a rail, a ring starts at that rail's GPU. It leaves by the same rail, through that GPU if NVLink reaches it. */
    private void ringWithin(Streams streams, Island island, boolean leaves, boolean chain, double bytes) {
        // On a mesh with a port for each GPU, a ring leaves where it ends, and all ports still get equal shares.
        boolean leavesAtEnd = !on.allOnSwitches() && island.rails().size() >= island.size();
        for (List<Integer> ring : island.shape().rings()) {
            double share = bytes / island.shape().rings().size();
            double[] notTaken = new double[ring.size()];
            notTaken[0] = !leaves && chain ? 1 : 0;
            for (Rail rail : leaves ? island.rails() : List.<Rail>of()) {
                int at = ring.indexOf(rail.member());
                int last = ring.get(Math.floorMod(at - 1, ring.size()));
                boolean closed = island.hasNvLink(on.graph, last, rail.member());
                notTaken[at] += closed && !leavesAtEnd ? 0 : rail.share();
                streams.atPort(island, rail.member(), rail.port(), false, share * rail.share());
                streams.atPort(island, closed ? rail.member() : last, rail.port(), true, share * rail.share());
            }
            streams.around(island, ring, notTaken, share, false);
        }
    }
}
