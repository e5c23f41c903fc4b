package dev.dryrack.cluster.nccl;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Link;
import java.util.List;

/** Lays the collectives that NCCL makes of sends and receives. */
record DirectLayouts(IslandMap on) {
    /** A kernel works on this many peers at once. */
    private static final int PEERS_AT_ONCE = 8;

    /** An alltoall is costed from a sample of the distances between islands, beyond this many pairs of them. */
    private static final int MAX_PAIRS = 1 << 14;

    private static final int FEWEST_SHIFTS = 8;

    static int shifts(int islands) {
        return Math.min(islands - 1, Math.max(FEWEST_SHIFTS, MAX_PAIRS / islands));
    }

    /** What leaves an island goes out on all its rails, and comes in on the same ones, as with NCCL's PXN. */
    Layout allToAll() {
        Streams streams = on.streams();
        for (List<Island> group : on.groups) {
            int count = group.size();
            double blocking =
                    1 + on.fabric.cluster().network().congestion() * Math.log(Math.max(1, count - 1)) / Math.log(2);
            for (Island island : on.detailed(group)) {
                for (int from = 0; from < island.size(); from++) {
                    for (int step = 1; step < island.size(); step++) {
                        streams.between(island, from, (from + step) % island.size(), 1 / on.ranks);
                    }
                }
                if (count > 1) {
                    streams.inAndOut(island, island.size() * (on.ranks - island.size()) / on.ranks * blocking);
                    streams.limit(channelsToPeer(), 1 / on.ranks);
                }
            }
            int shifts = shifts(count);
            for (int shift = 0; shift < shifts; shift++) {
                int distance = 1 + (int) ((shift + 0.5) * (count - 1) / shifts);
                for (int i = 0; i < count; i++) {
                    Island from = group.get(i);
                    Island to = group.get((i + distance) % count);
                    double bytes = (double) from.size() * to.size() / on.ranks * blocking * (count - 1) / shifts;
                    on.connect(streams, from, to, Math.min(to.size(), PEERS_AT_ONCE), bytes);
                }
            }
        }
        double within = on.islands > 1 ? 0 : Math.ceil((on.ranks - 1) / PEERS_AT_ONCE);
        Layout.Hops hops = on.hops(within, Math.ceil((on.ranks - on.largest.size()) / PEERS_AT_ONCE), streams, 1);
        Layout.Volume volume = new Layout.Volume(1 - 1 / on.ranks, 1 / on.ranks, (int) on.ranks - 1, 1 / on.ranks);
        return streams.layout(NcclAlgorithm.DIRECT, 1, hops, volume);
    }

    /** Each rank sending to the next, or all to the root, or the root to all. */
    Layout pairs(Operation operation) {
        Streams streams = on.streams();
        boolean rooted = operation != Operation.SENDRECV;
        double bytes = rooted ? 1 / on.ranks : 1;
        for (Communicator communicator : on.communicators) {
            for (int member = rooted ? 1 : 0; member < communicator.size(); member++) {
                int other = rooted ? 0 : (member + 1) % communicator.size();
                boolean outwards = operation != Operation.SCATTER;
                send(
                        streams,
                        communicator.rank(outwards ? member : other),
                        communicator.rank(outwards ? other : member),
                        bytes);
            }
        }
        double turns = rooted ? Math.ceil((on.ranks - 1) / PEERS_AT_ONCE) : 1;
        Layout.Hops hops = on.hops(on.islands == 1 ? turns : 0, on.islands == 1 ? 0 : turns, streams, 1);
        Layout.Volume volume = rooted
                ? new Layout.Volume(1 - 1 / on.ranks, 1 / on.ranks, (int) on.ranks - 1, 1 / on.ranks)
                : new Layout.Volume(1, 1, 1, 0);
        return streams.layout(NcclAlgorithm.DIRECT, 1, hops, volume);
    }

    /** Each GPU of a pair uses its own nearest port. */
    private void send(Streams streams, int from, int to, double bytes) {
        int fromNode = on.fabric.nodeOf(from);
        int toNode = on.fabric.nodeOf(to);
        int fromGpu = on.fabric.slotOf(from);
        int toGpu = on.fabric.slotOf(to);
        List<Island.Member> ends = List.of(new Island.Member(0, fromGpu), new Island.Member(1, toGpu));
        Island pair = new Island(new int[] {fromNode, toNode}, new Island.Shape(ends, List.of(), List.of()));
        if (fromNode == toNode || on.graph.sharesSwitches(fromNode, fromGpu, toNode, toGpu)) {
            streams.between(pair, 0, 1, bytes);
            return;
        }
        streams.atPort(pair, 0, on.graph.portOf(fromGpu), true, bytes);
        streams.atPort(pair, 1, on.graph.portOf(toGpu), false, bytes);
        streams.overNetwork(
                fromNode, on.graph.portOf(fromGpu), toNode, on.graph.portOf(toGpu), on.channelsPerRail(), bytes);
        streams.limit(channelsToPeer(), bytes);
    }

    private Link channelsToPeer() {
        int channels = on.nccl.channelsToRemotePeer((int) on.ranks, on.fabric.linkRate());
        return new Link(
                "NCCL " + on.nccl.version() + "'s " + channels + (channels == 1 ? " channel" : " channels")
                        + " to a peer on another node",
                on.nccl.pointToPoint().peerBandwidth().bytesPerMicrosecond() * channels / 2,
                "/nccl/pointToPoint/peerBandwidth");
    }
}
