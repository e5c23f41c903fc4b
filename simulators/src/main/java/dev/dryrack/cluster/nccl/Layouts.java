package dev.dryrack.cluster.nccl;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.copy.Transfers;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Link;
import dev.dryrack.cluster.hardware.Nccl;
import dev.dryrack.cluster.hardware.ServerGraph;
import dev.dryrack.network.Wiring;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays NCCL's algorithms over the first GPUs of the first nodes of a cluster. */
final class Layouts {
    /** A kernel works on this many peers at once. */
    private static final int PEERS_AT_ONCE = 8;

    /** A port that is in use, and the GPU at which its data enter and leave the node. */
    private record Rail(int port, int gpu) {}

    private final Cluster cluster;
    private final Nccl nccl;
    private final int nodes;
    private final int gpus;
    private final double ranks;
    private final Wiring wiring;
    private final ServerGraph graph;
    private final List<List<Integer>> rings;
    private final List<Rail> rails;

    Layouts(Cluster cluster, int nodes, int gpus) {
        this.cluster = cluster;
        this.nodes = nodes;
        this.gpus = gpus;
        nccl = requireNonNull(cluster.nccl());
        ranks = (double) nodes * gpus;
        wiring = cluster.network().topology().wire(nodes);
        graph = new ServerGraph(cluster.requireServer(), cluster.network().ports(), "");
        rings = Rings.find(graph, gpus);
        int portsPerGpu =
                (cluster.network().ports() - 1) / cluster.requireServer().gpus().size() + 1;
        rails = nodes == 1
                ? List.of()
                : Arrays.stream(graph.assignPorts(gpus, portsPerGpu))
                        .distinct()
                        .mapToObj(port -> new Rail(port, nearestGpu(port)))
                        .toList();
    }

    /** Of equally near GPUs, neighbouring ports take different ones. */
    private int nearestGpu(int port) {
        return IntStream.range(0, gpus)
                .mapToObj(i -> (port + i) % gpus)
                .max(Comparator.comparingInt(gpu -> graph.kinshipWithPort(gpu, port)))
                .orElseThrow();
    }

    Layout of(Algorithm algorithm, Operation operation) {
        return switch (algorithm) {
            case RING -> ring(operation);
            case TREE -> tree();
            case NVLS -> nvls();
            case DIRECT -> operation == Operation.ALLTOALL ? allToAll() : sendReceive();
        };
    }

    /** The share of a ring's hops within a node that go by NVLink. */
    double nvlinkShare() {
        List<Integer> ring = rings.get(0);
        return gpus == 1
                ? 1
                : IntStream.range(0, gpus)
                        .map(i -> graph.hasNvLink(ring.get(i), ring.get((i + 1) % gpus)) ? 1 : 0)
                        .average()
                        .orElseThrow();
    }

    boolean allOnSwitches() {
        return gpus > 1 && IntStream.range(0, gpus).allMatch(gpu -> graph.switchLinks(gpu) > 0);
    }

    private Layout ring(Operation operation) {
        boolean chain = operation == Operation.BCAST || operation == Operation.REDUCE;
        int laps = operation == Operation.ALLREDUCE ? 2 : 1;
        double sent = chain ? 1 : laps * (ranks - 1) / ranks;
        Flows flows = new Flows(cluster, graph);
        NetworkLoad load = NetworkLoad.ring(wiring, nodes);
        forEachChain(sent, (order, rail, share) -> {
            int first = order.get(0);
            int last = order.get(gpus - 1);
            along(flows, order, share);
            // Data leave by the rail that they came in on, through that rail's GPU if NVLink reaches it.
            boolean closed = gpus > 1 && (rail == null ? !chain : graph.hasNvLink(last, first));
            if (closed) {
                flows.between(last, first, share);
            }
            if (rail != null) {
                flows.atPort(rail.port(), first, false, share);
                flows.atPort(rail.port(), closed ? first : last, true, share);
            }
        });
        onRails(flows, load, sent);
        Layout.Hops hops =
                hops(laps * (ranks - nodes), laps * (nodes - 1), flows.networkLatency(load), chain ? ranks - 1 : 1);
        Layout.Volume volume = new Layout.Volume(sent, chain ? 1 : 1 / ranks, 1, chain ? 0 : 1 / ranks);
        return layout(Algorithm.RING, flows, 1, hops, volume);
    }

    private Layout tree() {
        Flows flows = new Flows(cluster, graph);
        forEachChain(1 / nccl.chainEfficiency(), (order, rail, share) -> {
            List<Integer> back = new ArrayList<>(order);
            Collections.reverse(back);
            along(flows, order, share);
            along(flows, back, share);
        });
        NetworkLoad load = NetworkLoad.trees(wiring, nodes);
        cross(flows, load, 1);
        Layout.Hops hops = hops(2 * (gpus - 1), treeHops(), flows.networkLatency(load), 2 * (gpus - 1) + treeHops());
        return layout(Algorithm.TREE, flows, nccl.treeEfficiency(), hops, new Layout.Volume(2, 1, 1, 0));
    }

    /** The switches read a GPU's whole vector to reduce it, and the GPU then multicasts its part of the result. */
    private Layout nvls() {
        Flows flows = new Flows(cluster, graph);
        for (int gpu = 0; gpu < gpus; gpu++) {
            flows.withSwitches(gpu, 1 + 1.0 / gpus);
        }
        NetworkLoad load = NetworkLoad.trees(wiring, nodes);
        cross(flows, load, 1);
        Layout.Hops hops = hops(0, treeHops(), flows.networkLatency(load), 2 + treeHops());
        double efficiency = nodes == 1 ? 1 : nccl.treeEfficiency();
        return layout(Algorithm.NVLS, flows, efficiency, hops, new Layout.Volume(1, 1, 1, 0));
    }

    private Layout allToAll() {
        Flows flows = new Flows(cluster, graph);
        for (int from = 0; from < gpus; from++) {
            for (int step = 1; step < gpus; step++) {
                flows.between(from, (from + step) % gpus, 1 / ranks);
            }
        }
        NetworkLoad load = NetworkLoad.allToAll(wiring, nodes);
        if (nodes > 1) {
            double blocking = 1 + cluster.network().congestion() * Math.log(nodes - 1) / Math.log(2);
            cross(flows, load, gpus * (ranks - gpus) / ranks * blocking);
            flows.limit(channelsToPeer(), 1 / ranks);
        }
        double within = nodes > 1 ? 0 : Math.ceil((gpus - 1.0) / PEERS_AT_ONCE);
        Layout.Hops hops = hops(within, Math.ceil((ranks - gpus) / PEERS_AT_ONCE), flows.networkLatency(load), 1);
        Layout.Volume volume = new Layout.Volume(1 - 1 / ranks, 1 / ranks, (int) ranks - 1, 1 / ranks);
        return layout(Algorithm.DIRECT, flows, 1, hops, volume);
    }

    private Layout sendReceive() {
        Flows flows = new Flows(cluster, graph);
        along(flows, IntStream.range(0, gpus).boxed().toList(), 1);
        NetworkLoad load = NetworkLoad.ring(wiring, nodes);
        if (nodes == 1) {
            flows.between(gpus - 1, 0, 1);
        } else {
            int[] ports = graph.assignPorts(gpus, 1);
            flows.atPort(ports[gpus - 1], gpus - 1, true, 1);
            flows.atPort(ports[0], 0, false, 1);
            flows.onRail(load, 1);
            flows.limit(channelsToPeer(), 1);
        }
        Layout.Hops hops = hops(nodes == 1 ? 1 : 0, nodes == 1 ? 0 : 1, flows.networkLatency(load), 1);
        return layout(Algorithm.DIRECT, flows, 1, hops, new Layout.Volume(1, 1, 1, 0));
    }

    private Link channelsToPeer() {
        return new Link(
                "the channels to one peer on another node",
                nccl.pointToPoint().peerBandwidth().bytesPerMicrosecond(),
                "/nccl/pointToPoint/peerBandwidth");
    }

    private interface ChainVisitor {
        void visit(List<Integer> order, @Nullable Rail rail, double share);
    }

    /** Splits the bytes over the rings and the rails. On a rail, a ring starts at that rail's GPU. */
    private void forEachChain(double bytes, ChainVisitor visitor) {
        for (List<Integer> ring : rings) {
            if (nodes == 1) {
                visitor.visit(ring, null, bytes / rings.size());
            }
            for (Rail rail : rails) {
                List<Integer> order = new ArrayList<>(ring);
                Collections.rotate(order, -ring.indexOf(rail.gpu()));
                visitor.visit(order, rail, bytes / rings.size() / rails.size());
            }
        }
    }

    private static void along(Flows flows, List<Integer> order, double bytes) {
        for (int i = 1; i < order.size(); i++) {
            flows.between(order.get(i - 1), order.get(i), bytes);
        }
    }

    /** In and out of the node at each rail's GPU, and over the network. */
    private void cross(Flows flows, NetworkLoad load, double bytes) {
        for (Rail rail : rails) {
            double share = bytes * load.perNode() / rails.size();
            flows.atPort(rail.port(), rail.gpu(), true, share);
            flows.atPort(rail.port(), rail.gpu(), false, share);
        }
        onRails(flows, load, bytes);
    }

    private void onRails(Flows flows, NetworkLoad load, double bytes) {
        if (nodes > 1) {
            flows.onRail(load, bytes / rails.size());
        }
    }

    /** Up to the root and down again. */
    private int treeHops() {
        return 2 * (Integer.SIZE - Integer.numberOfLeadingZeros(nodes - 1));
    }

    private Layout.Hops hops(double within, double between, double networkLatency, double depth) {
        double nvlink = within * nvlinkShare();
        return new Layout.Hops(nvlink, within - nvlink, between, networkLatency, depth);
    }

    private static Layout layout(
            Algorithm algorithm, Flows flows, double efficiency, Layout.Hops hops, Layout.Volume volume) {
        Transfers.Result result = flows.run();
        return new Layout(
                algorithm, result.time() / efficiency, result.busiest().link(), hops, volume);
    }
}
