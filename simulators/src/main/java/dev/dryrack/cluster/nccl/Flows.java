package dev.dryrack.cluster.nccl;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.copy.Transfers;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Link;
import dev.dryrack.cluster.hardware.Nccl;
import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.cluster.hardware.ServerGraph;
import dev.dryrack.cluster.hardware.Way;
import dev.dryrack.network.Network;
import java.util.List;

/**
 * The streams that an algorithm keeps going in its busiest node, for each byte of the collective. All nodes are alike,
 * so the engine runs one of them, and the busiest link between nodes.
 */
final class Flows {
    private final Network network;
    private final Server server;
    private final Nccl nccl;
    private final ServerGraph graph;
    private final Transfers transfers = new Transfers();
    private double networkLatency;

    Flows(Cluster cluster, ServerGraph graph) {
        network = cluster.network();
        server = cluster.requireServer();
        nccl = requireNonNull(cluster.nccl());
        this.graph = graph;
    }

    /** One GPU's kernel storing to another. With no peer access, it stores to host memory and the other loads. */
    void between(int from, int to, double bytes) {
        if (!server.peerAccess()) {
            transfers.add(graph.gpuAndHost(from, to, true, true).then(graph.gpuAndHost(to, to, false, true)), bytes);
        } else if (graph.hasNvLink(from, to)) {
            add(graph.peer(from, to), nccl.nvlinkEfficiency(), "/nccl/nvlinkEfficiency", bytes);
        } else {
            add(graph.peer(from, to), nccl.pcieEfficiency(), "/nccl/pcieEfficiency", bytes);
        }
    }

    /** A GPU sending this much to the NVSwitches, and getting as much back. */
    void withSwitches(int gpu, double bytes) {
        Way way = graph.nvSwitch(gpu, true).then(graph.nvSwitch(gpu, false));
        add(way, requireNonNull(nccl.nvls()).efficiency(), "/nccl/nvls/efficiency", bytes);
    }

    private void add(Way way, double efficiency, String pointer, double bytes) {
        Link first = way.links().get(0);
        transfers.add(way.through(first.name() + ", as a kernel drives it", first.rate() * efficiency, pointer), bytes);
    }

    /** From a GPU out of a port, or from a port into a GPU. */
    void atPort(int port, int gpu, boolean outwards, double bytes) {
        boolean direct = server.reachesNetworkDirectly();
        Way inside = direct
                ? graph.portAndGpu(port, gpu, outwards)
                : graph.gpuAndHost(gpu, gpu, outwards, true).then(graph.portAndHost(port, gpu, outwards, true));
        Way way = inside.then(outwards ? graph.sending(port, direct) : graph.receiving(port, direct));
        if (outwards) {
            networkLatency = Math.max(networkLatency, way.latency() + inside.latency());
        }
        transfers.add(way, bytes);
    }

    /** The busiest link of one rail, which has this much to carry for each byte of the load. */
    void onRail(NetworkLoad load, double bytes) {
        double rate =
                network.link().bandwidth().bytesPerMicrosecond() * server.card().efficiency();
        String name = load.busiestLink() + (network.ports() > 1 ? " on each rail" : "");
        limit(new Link(name, rate, "/network/link/bandwidth"), bytes * load.onBusiestLink());
    }

    void limit(Link link, double bytes) {
        transfers.add(new Way(List.of(link), 0), bytes);
    }

    /** Of one hop between nodes, from GPU to GPU, without NCCL's software. */
    double networkLatency(NetworkLoad load) {
        return networkLatency
                + server.card().latency().microseconds()
                + load.meanHops() * network.link().latency().microseconds();
    }

    Transfers.Result run() {
        return transfers.run();
    }
}
