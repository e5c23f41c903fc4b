package dev.dryrack.cluster.nccl;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.ServerGraph;
import dev.dryrack.cluster.hardware.Nccl;
import dev.dryrack.cluster.hardware.OffloadUnit;
import dev.dryrack.cluster.nccl.Island.Rail;
import dev.dryrack.network.Network;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The islands of communicators that all run the same collective at once, and the rails between them. */
final class IslandMap {
    /** In a lone collective, islands past this many only repeat the first, and one rail repeats another. */
    private static final int DETAILED_ISLANDS = 64;

    final Fabric fabric;
    final Nccl nccl;
    final ServerGraph graph;
    final List<Communicator> communicators;
    final List<List<Island>> groups;
    private final boolean abridged;

    // The first communicator stands for all in its hops and volumes.
    final double ranks;
    final int islands;
    final Island largest;
    private final boolean allOnSwitches;

    /** @param alone whether no other traffic will meet these streams, so that only the busiest links matter */
    IslandMap(Fabric fabric, List<Communicator> communicators, boolean alone) {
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

    Layout lay(NcclAlgorithm algorithm, Operation operation) {
        return switch (algorithm) {
            case RING -> new RingLayouts(this).ring(operation);
            case TREE -> new TreeLayouts(this).tree();
            case NVLS -> new TreeLayouts(this).nvls(operation);
            case COLLNET -> new TreeLayouts(this).collnet();
            case DIRECT ->
                operation == Operation.ALLTOALL
                        ? new DirectLayouts(this).allToAll()
                        : new DirectLayouts(this).pairs(operation);
        };
    }

    Streams streams() {
        return new Streams(fabric, (int) ranks);
    }

    /** Rail to rail. Where one island has fewer, the other's are dealt out to them in turn. */
    void connect(Streams streams, Island from, Island to, int connections, double bytes) {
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

    List<Island> detailed(List<Island> group) {
        return abridged ? group.subList(0, DETAILED_ISLANDS) : group;
    }

    /** All that differ in what they meet. */
    List<Rail> rails(Island island) {
        Network network = fabric.cluster().network();
        boolean alike = abridged
                && island.nodes().length == 1
                && network.wiring() == Network.Cabling.RAILS
                && network.routing() != Network.Routing.ECMP
                && Math.abs(island.rails().get(0).share() * island.rails().size() - 1) < 1e-9;
        return alike ? island.rails().subList(0, 1) : island.rails();
    }

    int channelsPerRail() {
        return Math.max(1, nccl.networkChannels() / fabric.cluster().network().ports());
    }

    Layout.Hops hops(double within, double between, Streams streams, double depth) {
        double nvlink = within * nvlinkShare();
        return new Layout.Hops(nvlink, within - nvlink, between, streams.networkLatency(), depth);
    }
}
