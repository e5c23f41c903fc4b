package dev.dryrack.cluster.nccl;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Link;
import dev.dryrack.cluster.fabric.ServerGraph;
import dev.dryrack.cluster.hardware.Nccl;
import dev.dryrack.cluster.hardware.OffloadUnit;
import dev.dryrack.cluster.nccl.Island.Rail;
import dev.dryrack.cluster.offload.CoreTree;
import dev.dryrack.cluster.offload.OffloadedReduction;
import dev.dryrack.network.Network;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Lays NCCL's algorithms over communicators that all run the same collective at once.
 *
 * <p>Take an allreduce on a ring of two nodes with eight GPUs and eight ports. Each of the 16 ranks passes 2 x 15/16 of
 * the vector to the next. So that much crosses each NVLink hop, and each port sends an eighth of it. The busiest of
 * those links sets the time for a byte.
 */
final class Layouts {
    /** A kernel works on this many peers at once. */
    private static final int PEERS_AT_ONCE = 8;

    /** An alltoall is costed from a sample of the distances between islands, beyond this many pairs of them. */
    private static final int MAX_PAIRS = 1 << 14;

    private static final int FEWEST_SHIFTS = 8;

    /** In a lone collective, islands past this many only repeat the first, and one rail repeats another. */
    private static final int DETAILED_ISLANDS = 64;

    private final Fabric fabric;
    private final Nccl nccl;
    private final ServerGraph graph;
    private final List<Communicator> communicators;
    private final List<List<Island>> groups;
    private final boolean abridged;

    // The first communicator stands for all in its hops and volumes.
    private final double ranks;
    private final int islands;
    private final Island largest;
    private final boolean allOnSwitches;

    /** @param alone whether no other traffic will meet these streams, so that only the busiest links matter */
    Layouts(Fabric fabric, List<Communicator> communicators, boolean alone) {
        this.fabric = fabric;
        this.communicators = communicators;
        nccl = requireNonNull(fabric.cluster().nccl());
        graph = fabric.server();
        Island.Finder finder = new Island.Finder(fabric);
        groups = communicators.stream().map(finder::of).toList();
        ranks = communicators.get(0).size();
        islands = groups.get(0).size();
        largest = Collections.max(groups.get(0), Comparator.comparingInt(Island::size));
        allOnSwitches = largest.size() > 1
                && largest.shape().members().stream().allMatch(member -> graph.switchLinks(member.gpu()) > 0);
        abridged = alone && islands > DETAILED_ISLANDS;
    }

    static int shifts(int islands) {
        return Math.min(islands - 1, Math.max(FEWEST_SHIFTS, MAX_PAIRS / islands));
    }

    boolean crossesNetwork() {
        return islands > 1;
    }

    /** The share of a ring's hops within an island that go by NVLink. */
    double nvlinkShare() {
        List<Integer> ring = largest.shape().rings().get(0);
        return ring.size() == 1
                ? 1
                : IntStream.range(0, ring.size())
                        .map(i -> largest.hasNvLink(graph, ring.get(i), ring.get((i + 1) % ring.size())) ? 1 : 0)
                        .average()
                        .orElseThrow();
    }

    boolean allOnSwitches() {
        return allOnSwitches;
    }

    /** Whether the network's switches can reduce: each island then needs the same rails. */
    boolean reducesInNetwork() {
        OffloadUnit unit = fabric.cluster().offload();
        return unit != null
                && unit.tree() == OffloadUnit.Tree.SWITCHES
                && !fabric.wiring().switchLevels().isEmpty()
                && groups.stream()
                        .allMatch(group -> group.size() > 1
                                && group.stream()
                                        .allMatch(island -> island.shape()
                                                .equals(group.get(0).shape())));
    }

    Layout of(NcclAlgorithm algorithm, Operation operation) {
        return switch (algorithm) {
            case RING -> ring(operation);
            case TREE -> tree();
            case NVLS -> nvls(operation);
            case COLLNET -> collnet();
            case DIRECT -> operation == Operation.ALLTOALL ? allToAll() : pairs(operation);
        };
    }

    private Layout ring(Operation operation) {
        boolean chain = operation == Operation.BCAST || operation == Operation.REDUCE;
        int laps = operation == Operation.ALLREDUCE ? 2 : 1;
        double sent = chain ? 1 : laps * (ranks - 1) / ranks;
        Streams streams = new Streams(fabric, (int) ranks);
        for (List<Island> group : groups) {
            for (Island island : detailed(group)) {
                ringWithin(streams, island, group.size() > 1, chain, sent);
            }
            for (int i = 0; group.size() > 1 && i < group.size(); i++) {
                connect(streams, group.get(i), group.get((i + 1) % group.size()), channelsPerRail(), sent);
            }
        }
        Layout.Hops hops = hops(laps * (ranks - islands), laps * (islands - 1), streams, chain ? ranks - 1 : 1);
        Layout.Volume volume = new Layout.Volume(sent, chain ? 1 : 1 / ranks, 1, chain ? 0 : 1 / ranks);
        return streams.layout(NcclAlgorithm.RING, 1, hops, volume);
    }

    /** On a rail, a ring starts at that rail's GPU. It leaves by the same rail, through that GPU if NVLink reaches it. */
    private void ringWithin(Streams streams, Island island, boolean leaves, boolean chain, double bytes) {
        // On a mesh with a port for each GPU, a ring leaves where it ends, and all ports still get equal shares.
        boolean leavesAtEnd = !allOnSwitches && island.rails().size() >= island.size();
        for (List<Integer> ring : island.shape().rings()) {
            double share = bytes / island.shape().rings().size();
            double[] notTaken = new double[ring.size()];
            notTaken[0] = !leaves && chain ? 1 : 0;
            for (Rail rail : leaves ? island.rails() : List.<Rail>of()) {
                int at = ring.indexOf(rail.member());
                int last = ring.get(Math.floorMod(at - 1, ring.size()));
                boolean closed = island.hasNvLink(graph, last, rail.member());
                notTaken[at] += closed && !leavesAtEnd ? 0 : rail.share();
                streams.atPort(island, rail.member(), rail.port(), false, share * rail.share());
                streams.atPort(island, closed ? rail.member() : last, rail.port(), true, share * rail.share());
            }
            around(streams, island, ring, notTaken, share, false);
        }
    }

    /** @param notTaken for each place in the ring, the share that does not take the hop that ends there */
    private static void around(
            Streams streams, Island island, List<Integer> ring, double[] notTaken, double bytes, boolean bothWays) {
        for (int i = 1; ring.size() > 1 && i <= ring.size(); i++) {
            int at = i % ring.size();
            double taken = bytes * (1 - notTaken[at]);
            if (taken > 1e-9 * bytes) {
                streams.between(island, ring.get(i - 1), ring.get(at), taken);
                if (bothWays) {
                    streams.between(island, ring.get(at), ring.get(i - 1), taken);
                }
            }
        }
    }

    private Layout tree() {
        Streams streams = new Streams(fabric, (int) ranks);
        for (List<Island> group : groups) {
            detailed(group).forEach(island -> chains(streams, island, group.size() > 1));
            doubleBinaryTree(streams, group);
        }
        double within = 2 * (largest.size() - 1);
        Layout.Hops hops = hops(within, treeHops(), streams, within + treeHops());
        return streams.layout(NcclAlgorithm.TREE, nccl.treeEfficiency(), hops, new Layout.Volume(2, 1, 1, 0));
    }

    /** Up and down an island, in a chain that starts at each rail's GPU. */
    private void chains(Streams streams, Island island, boolean leaves) {
        for (List<Integer> ring : island.shape().rings()) {
            double[] notTaken = new double[ring.size()];
            if (leaves) {
                island.rails().forEach(rail -> notTaken[ring.indexOf(rail.member())] += rail.share());
            } else {
                notTaken[0] = 1;
            }
            around(
                    streams,
                    island,
                    ring,
                    notTaken,
                    1 / nccl.chainEfficiency() / island.shape().rings().size(),
                    true);
        }
    }

    /** Up and down two binary trees, each with half the data. An island that is inside one is a leaf of the other. */
    private void doubleBinaryTree(Streams streams, List<Island> group) {
        int count = group.size();
        double[] sent = new double[count];
        IntUnaryOperator second = count % 2 == 0 ? index -> count - 1 - index : index -> (index + 1) % count;
        for (IntUnaryOperator place : List.of(IntUnaryOperator.identity(), second)) {
            for (int index = 1; index < count; index++) {
                int bit = Integer.lowestOneBit(index);
                int above = (index ^ bit) | (bit << 1);
                int parent = place.applyAsInt(above < count ? above : index ^ bit);
                int child = place.applyAsInt(index);
                connect(streams, group.get(child), group.get(parent), channelsPerRail(), 0.5);
                connect(streams, group.get(parent), group.get(child), channelsPerRail(), 0.5);
                sent[child] += 0.5;
                sent[parent] += 0.5;
            }
        }
        for (int i = 0; count > 1 && i < detailed(group).size(); i++) {
            inAndOut(streams, group.get(i), sent[i]);
        }
    }

    /** The switches read a GPU's whole vector to reduce it, and the GPU then multicasts its part of the result. */
    private Layout nvls(Operation operation) {
        Streams streams = new Streams(fabric, (int) ranks);
        for (List<Island> group : groups) {
            detailed(group).forEach(island -> throughNvSwitches(streams, island, operation));
            doubleBinaryTree(streams, group);
        }
        Layout.Hops hops = hops(0, treeHops(), streams, 2 + treeHops());
        return streams.layout(
                NcclAlgorithm.NVLS, islands == 1 ? 1 : nccl.treeEfficiency(), hops, new Layout.Volume(1, 1, 1, 0));
    }

    private static void throughNvSwitches(Streams streams, Island island, Operation operation) {
        double reduced = operation == Operation.ALLGATHER ? 0 : 1;
        double multicast = operation == Operation.REDUCE_SCATTER ? 0 : 1;
        for (int member = 0; member < island.size(); member++) {
            streams.withSwitches(
                    island, member, reduced + multicast / island.size(), multicast + reduced / island.size());
        }
    }

    /** An island reduces within itself, and each rail sends its share up the network's switches once and gets it back. */
    private Layout collnet() {
        OffloadUnit unit = requireNonNull(fabric.cluster().offload());
        boolean nvls = nccl.nvls() != null && allOnSwitches();
        Streams streams = new Streams(fabric, (int) ranks);
        double latency = 0;
        for (List<Island> group : groups) {
            for (Island island : detailed(group)) {
                if (nvls) {
                    throughNvSwitches(streams, island, Operation.ALLREDUCE);
                } else {
                    chains(streams, island, true);
                }
                inAndOut(streams, island, 1);
            }
            for (Rail rail : rails(group.get(0))) {
                int[] nodes = group.stream()
                        .mapToInt(island -> island.nodeOf(rail.member()))
                        .toArray();
                CoreTree tree = new CoreTree(OffloadUnit.Tree.SWITCHES, fabric, nodes, rail.port());
                OffloadedReduction.Pace pace = OffloadedReduction.pace(unit, tree);
                streams.overNetwork(tree.loads(true), rail.share());
                streams.limit(pace.limit(), rail.share());
                latency = Math.max(latency, pace.latency());
            }
        }
        double within = nvls ? 2 : 2 * (largest.size() - 1);
        Layout.Hops hops = new Layout.Hops(
                within * nvlinkShare(),
                within * (1 - nvlinkShare()),
                1,
                streams.networkLatency() + latency,
                within + 2);
        return streams.layout(NcclAlgorithm.COLLNET, 1, hops, new Layout.Volume(1, 1, 1, 0));
    }

    /** What leaves an island goes out on all its rails, and comes in on the same ones, as with NCCL's PXN. */
    private Layout allToAll() {
        Streams streams = new Streams(fabric, (int) ranks);
        for (List<Island> group : groups) {
            int count = group.size();
            double blocking =
                    1 + fabric.cluster().network().congestion() * Math.log(Math.max(1, count - 1)) / Math.log(2);
            for (Island island : detailed(group)) {
                for (int from = 0; from < island.size(); from++) {
                    for (int step = 1; step < island.size(); step++) {
                        streams.between(island, from, (from + step) % island.size(), 1 / ranks);
                    }
                }
                if (count > 1) {
                    inAndOut(streams, island, island.size() * (ranks - island.size()) / ranks * blocking);
                    streams.limit(channelsToPeer(), 1 / ranks);
                }
            }
            int shifts = shifts(count);
            for (int shift = 0; shift < shifts; shift++) {
                int distance = 1 + (int) ((shift + 0.5) * (count - 1) / shifts);
                for (int i = 0; i < count; i++) {
                    Island from = group.get(i);
                    Island to = group.get((i + distance) % count);
                    double bytes = (double) from.size() * to.size() / ranks * blocking * (count - 1) / shifts;
                    connect(streams, from, to, Math.min(to.size(), PEERS_AT_ONCE), bytes);
                }
            }
        }
        double within = islands > 1 ? 0 : Math.ceil((ranks - 1) / PEERS_AT_ONCE);
        Layout.Hops hops = hops(within, Math.ceil((ranks - largest.size()) / PEERS_AT_ONCE), streams, 1);
        Layout.Volume volume = new Layout.Volume(1 - 1 / ranks, 1 / ranks, (int) ranks - 1, 1 / ranks);
        return streams.layout(NcclAlgorithm.DIRECT, 1, hops, volume);
    }

    /** Each rank sending to the next, or all to the root, or the root to all. */
    private Layout pairs(Operation operation) {
        Streams streams = new Streams(fabric, (int) ranks);
        boolean rooted = operation != Operation.SENDRECV;
        double bytes = rooted ? 1 / ranks : 1;
        for (Communicator communicator : communicators) {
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
        double turns = rooted ? Math.ceil((ranks - 1) / PEERS_AT_ONCE) : 1;
        Layout.Hops hops = hops(islands == 1 ? turns : 0, islands == 1 ? 0 : turns, streams, 1);
        Layout.Volume volume = rooted
                ? new Layout.Volume(1 - 1 / ranks, 1 / ranks, (int) ranks - 1, 1 / ranks)
                : new Layout.Volume(1, 1, 1, 0);
        return streams.layout(NcclAlgorithm.DIRECT, 1, hops, volume);
    }

    /** Each GPU of a pair uses its own nearest port. */
    private void send(Streams streams, int from, int to, double bytes) {
        int fromNode = fabric.nodeOf(from);
        int toNode = fabric.nodeOf(to);
        int fromGpu = fabric.slotOf(from);
        int toGpu = fabric.slotOf(to);
        List<Island.Member> ends = List.of(new Island.Member(0, fromGpu), new Island.Member(1, toGpu));
        Island pair = new Island(new int[] {fromNode, toNode}, new Island.Shape(ends, List.of(), List.of()));
        if (fromNode == toNode || graph.sharesSwitches(fromNode, fromGpu, toNode, toGpu)) {
            streams.between(pair, 0, 1, bytes);
            return;
        }
        streams.atPort(pair, 0, graph.portOf(fromGpu), true, bytes);
        streams.atPort(pair, 1, graph.portOf(toGpu), false, bytes);
        streams.overNetwork(fromNode, graph.portOf(fromGpu), toNode, graph.portOf(toGpu), channelsPerRail(), bytes);
        streams.limit(channelsToPeer(), bytes);
    }

    /** A peer has two channels, or one where a channel would otherwise serve more than four peers. */
    private Link channelsToPeer() {
        boolean two = 2 * ranks <= 4 * nccl.peerChannels();
        return new Link(
                (two ? "the two channels" : "the one channel") + " to a peer on another node",
                nccl.pointToPoint().peerBandwidth().bytesPerMicrosecond() / (two ? 1 : 2),
                "/nccl/pointToPoint/peerBandwidth");
    }

    /** Between each rail's port and its GPU, this much each way. */
    private static void inAndOut(Streams streams, Island island, double bytes) {
        for (Rail rail : island.rails()) {
            streams.atPort(island, rail.member(), rail.port(), true, bytes * rail.share());
            streams.atPort(island, rail.member(), rail.port(), false, bytes * rail.share());
        }
    }

    /** Rail to rail. Where one island has fewer, the other's are dealt out to them in turn. */
    private void connect(Streams streams, Island from, Island to, int connections, double bytes) {
        List<Rail> more = rails(from.rails().size() >= to.rails().size() ? from : to);
        for (int i = 0; i < more.size(); i++) {
            Rail out = from.rails().get(i % from.rails().size());
            Rail in = to.rails().get(i % to.rails().size());
            streams.overNetwork(
                    from.nodeOf(out.member()),
                    out.port(),
                    to.nodeOf(in.member()),
                    in.port(),
                    connections,
                    bytes * more.get(i).share());
        }
    }

    private List<Island> detailed(List<Island> group) {
        return abridged ? group.subList(0, DETAILED_ISLANDS) : group;
    }

    /** All that differ in what they meet. */
    private List<Rail> rails(Island island) {
        Network network = fabric.cluster().network();
        boolean alike = abridged
                && island.nodes().length == 1
                && network.wiring() == Network.Cabling.RAILS
                && network.routing() != Network.Routing.ECMP
                && Math.abs(island.rails().get(0).share() * island.rails().size() - 1) < 1e-9;
        return alike ? island.rails().subList(0, 1) : island.rails();
    }

    private int channelsPerRail() {
        return Math.max(1, nccl.networkChannels() / fabric.cluster().network().ports());
    }

    /** Up to the root and down again. */
    private int treeHops() {
        return 2 * (Integer.SIZE - Integer.numberOfLeadingZeros(islands - 1));
    }

    private Layout.Hops hops(double within, double between, Streams streams, double depth) {
        double nvlink = within * nvlinkShare();
        return new Layout.Hops(nvlink, within - nvlink, between, streams.networkLatency(), depth);
    }
}
