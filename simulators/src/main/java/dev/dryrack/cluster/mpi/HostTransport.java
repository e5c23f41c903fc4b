package dev.dryrack.cluster.mpi;

import static dev.dryrack.cluster.fabric.Fabric.NODE;

import dev.dryrack.cluster.collective.Phase;
import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Path;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Mpi;
import dev.dryrack.cluster.hardware.Node;
import dev.dryrack.engine.Route;
import dev.dryrack.network.Network;
import dev.dryrack.units.Bandwidth;
import java.util.Arrays;
import java.util.Optional;

/** Buffers in host memory. A message within a node is a copy, and one that leaves takes its sender's port. */
final class HostTransport extends Transport {
    private static final int NONE = -1;

    private final Channel local;
    private final Channel remote;
    private final int ports;
    private final int cards;
    private final double memoryLatency;
    private final double copyRate;
    private final double reduceTime;
    private final double rankRate;

    /** The part of the buffers that fits the caches loads the memory less. */
    private final double memoryWeight;

    // The first links of banks, where the machine has them and they can matter.
    private final int memory;
    private final int copying;
    private final int sending;

    /** On a server whose PCIe is described: for each port, from memory to the wire and back. */
    private final Path[] outwards;

    private final Path[] inwards;
    private final boolean sharesRoutes;

    HostTransport(Fabric fabric, double workingSet, boolean concurrent) {
        super(fabric);
        Cluster cluster = fabric.cluster();
        Node node = cluster.node();
        Mpi mpi = cluster.mpi();
        ports = cluster.network().ports();
        cards = cluster.server() == null
                ? ports
                : Math.min(ports, cluster.server().ports().size());
        memoryLatency = node == null ? 0 : node.sharedMemoryLatency().microseconds();
        copyRate =
                node == null ? Double.POSITIVE_INFINITY : node.copyBandwidth().bytesPerMicrosecond();
        reduceTime = node == null ? 0 : 1 / node.reduceBandwidth().bytesPerMicrosecond();
        local = Channel.of(mpi == null ? null : mpi.sharedMemory(), 0);
        remote = Channel.of(mpi == null ? null : mpi.network(), 1 / copyRate);
        Bandwidth held = mpi == null ? null : mpi.network().bandwidth();
        rankRate = Math.min(fabric.linkRate(), held == null ? Double.POSITIVE_INFINITY : held.bytesPerMicrosecond());

        double memoryRate = node == null ? 1 : node.memoryRate();
        memoryWeight = node == null ? 1 : memoryRate / node.sharedRate(workingSet);
        memory = node == null
                ? NONE
                : fabric.inEachNode("copies in " + NODE + "memory", memoryRate, "/node/memoryBandwidth")
                        .links()[0];
        // With one message at a time, a rank's limit is just a cap on that message.
        copying = concurrent && Double.isFinite(localRate())
                ? fabric.inEachRank("the core", localRate(), "/node/copyBandwidth")
                : NONE;
        boolean belowItsPorts = rankRate < fabric.linkRate() || (ports > 1 && fabric.ranksPerNode() > 1);
        sending = concurrent && belowItsPorts ? fabric.inEachRank("the messages", rankRate, "/mpi/network") : NONE;

        int described = cluster.server() == null || fabric.nodes() == 1 ? 0 : ports;
        outwards = new Path[described];
        inwards = new Path[described];
        Arrays.setAll(
                outwards,
                port -> fabric.server()
                        .portAndHost(port, true)
                        .then(fabric.server().sending(port, false)));
        Arrays.setAll(
                inwards,
                port -> fabric.server()
                        .receiving(port, false)
                        .then(fabric.server().portAndHost(port, false)));
        sharesRoutes = cluster.network().routing() != Network.Routing.ECMP && fabric.ranksPerNode() > 1;
    }

    private double localRate() {
        Mpi mpi = fabric.cluster().mpi();
        Bandwidth held = mpi == null || mpi.sharedMemory() == null
                ? null
                : mpi.sharedMemory().bandwidth();
        return held == null ? copyRate : Math.min(copyRate, held.bytesPerMicrosecond());
    }

    @Override
    void lay(int from, int to, double bytes, Fan fan, Passage passage) {
        int fromNode = fabric.nodeOf(from);
        int toNode = fabric.nodeOf(to);
        Route route = passage.route.clear();
        passage.local = fromNode == toNode;
        if (passage.local) {
            passage.channel = local;
            passage.port = Passage.NO_PORT;
            passage.latency = local.crossings(bytes) * memoryLatency;
            // An eager message is copied into a shared buffer, and out again.
            passage.amount = bytes + local.copiedBytes(bytes);
            route.limitRate(localRate());
            if (memory != NONE) {
                route.add(memory + fromNode, memoryWeight);
            }
        } else {
            int port = portOf(from);
            int hops = fabric.connect(
                    fabric.placeOf(fromNode), port, fabric.placeOf(toNode), port, connection(from, to), route);
            passage.latency = remote.crossings(bytes) * hops * fabric.hopLatency();
            if (outwards.length > 0) {
                outwards[port].addTo(route, fromNode);
                inwards[port].addTo(route, toNode);
                passage.latency += outwards[port].latency()
                        + fabric.cluster().requireServer().card().latencyFor(bytes)
                        + inwards[port].latency();
            }
            passage.channel = remote;
            passage.port = fromNode * ports + port;
            passage.amount = bytes + headerBytes;
            route.limitRate(rankRate);
        }
        passage.moving = passage.amount / route.rateLimit();
        int ownLimit = passage.local ? copying : sending;
        if (ownLimit != NONE) {
            route.add(ownLimit + (fan == Fan.IN ? to : from));
        }
    }

    /** A node's ranks are divided among its cards in order, as among its sockets, and then among each card's ports. */
    private int portOf(int rank) {
        if (ports == 1) {
            return 0;
        }
        int ranks = fabric.ranksPerNode();
        int along = fabric.slotOf(rank) * cards;
        int first = firstPortOf(along / ranks);
        return first + along % ranks * (firstPortOf(along / ranks + 1) - first) / ranks;
    }

    private int firstPortOf(int card) {
        return (card * ports + cards - 1) / cards;
    }

    @Override
    long key(int from, int to) {
        int fromNode = fabric.nodeOf(from);
        int toNode = fabric.nodeOf(to);
        boolean ownLink = (fromNode == toNode ? copying : sending) != NONE;
        return sharesRoutes && !ownLink ? ((long) fromNode * ports + portOf(from)) << 24 | toNode : -1;
    }

    @Override
    double workTime(Phase.Action action) {
        return action == Phase.Action.REDUCE ? reduceTime : action.copies() / copyRate;
    }

    @Override
    void layWork(int rank, Phase.Action action, Route route) {
        if (memory != NONE) {
            route.add(memory + fabric.nodeOf(rank), memoryWeight * Math.max(1, action.copies()));
        }
    }

    @Override
    boolean isCopying(int link) {
        return (memory != NONE && link >= memory && link < memory + fabric.nodes())
                || (copying != NONE && link >= copying && link < copying + fabric.ranks());
    }

    @Override
    public Optional<CopyPath> path(double bytes) {
        return Optional.empty();
    }

    /** Whether a message between nodes costs only what the network's links do. */
    boolean isLinksOnly() {
        return remote.equals(Channel.FREE)
                && fabric.cluster().node() == null
                && outwards.length == 0
                && messageGap(fabric) == 0
                && fabric.cluster().network().congestion() == 0;
    }
}
