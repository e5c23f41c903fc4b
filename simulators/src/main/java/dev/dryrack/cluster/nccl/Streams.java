package dev.dryrack.cluster.nccl;

import static dev.dryrack.cluster.fabric.Fabric.NODE;
import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Flow;
import dev.dryrack.cluster.fabric.Link;
import dev.dryrack.cluster.fabric.Loads;
import dev.dryrack.cluster.fabric.Path;
import dev.dryrack.cluster.fabric.ServerGraph;
import dev.dryrack.cluster.hardware.Nccl;
import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.engine.Route;
import dev.dryrack.network.Network;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The streams that an algorithm keeps going, as loads on the fabric for each byte of the collective. */
final class Streams {
    private enum Kind {
        PEER,
        TO_SWITCHES,
        FROM_SWITCHES,
        OUT_OF_PORT,
        INTO_PORT
    }

    private record Key(Kind kind, int gpu, int other) {}

    private final Fabric fabric;
    private final int ranks;
    private final Server server;
    private final Nccl nccl;
    private final ServerGraph graph;
    private final Loads loads;
    private final Map<Key, Path> paths = new HashMap<>();
    private final Route route = new Route();
    private final boolean hashed;

    private double portLatency;
    private long routes;
    private long hops;

    /** What holds the streams back besides the links, which no other traffic shares. */
    private Loads.@Nullable Load ownLimit;

    /** @param ranks of one communicator */
    Streams(Fabric fabric, int ranks) {
        this.ranks = ranks;
        this.fabric = fabric;
        server = fabric.cluster().requireServer();
        nccl = requireNonNull(fabric.cluster().nccl());
        graph = fabric.server();
        loads = new Loads(fabric);
        hashed = fabric.cluster().network().routing() == Network.Routing.ECMP;
    }

    /** One GPU's kernel storing to another of its island. */
    void between(Island island, int from, int to, double bytes) {
        if (island.nodeOf(from) == island.nodeOf(to)) {
            add(new Key(Kind.PEER, island.gpuOf(from), island.gpuOf(to)), island.nodeOf(from), bytes);
        } else {
            add(new Key(Kind.TO_SWITCHES, island.gpuOf(from), 0), island.nodeOf(from), bytes);
            add(new Key(Kind.FROM_SWITCHES, island.gpuOf(to), 0), island.nodeOf(to), bytes);
        }
    }

    /** A GPU sending to the NVSwitches for them to reduce or multicast, and getting their results. */
    void withSwitches(Island island, int member, double sent, double received) {
        int node = island.nodeOf(member);
        int gpu = island.gpuOf(member);
        Path up = graph.nvSwitch(gpu, true);
        double efficiency = requireNonNull(nccl.nvls()).efficiency();
        loads.add(up, node, sent);
        loads.add(graph.nvSwitch(gpu, false), node, received);
        loads.add(
                driven(
                        "NVLink " + NODE + "gpu" + gpu + " and the switches, as they reduce",
                        up,
                        efficiency,
                        "/nccl/nvls/efficiency"),
                node,
                Math.max(sent, received));
    }

    /** From a GPU out of a port, or from a port into a GPU. */
    void atPort(Island island, int member, int port, boolean outwards, double bytes) {
        add(
                new Key(outwards ? Kind.OUT_OF_PORT : Kind.INTO_PORT, island.gpuOf(member), port),
                island.nodeOf(member),
                bytes);
    }

    /** @param connections how many the bytes are split over, which ECMP hashes each by itself */
    void overNetwork(int fromNode, int fromPort, int toNode, int toPort, int connections, double bytes) {
        int paths = hashed ? connections : 1;
        for (int connection = 0; connection < paths; connection++) {
            hops += fabric.connect(
                    fabric.placeOf(fromNode), fromPort, fabric.placeOf(toNode), toPort, connection, route.clear());
            routes++;
            loads.add(route, bytes / paths);
        }
    }

    void overNetwork(Loads ofOneByte, double bytes) {
        loads.add(ofOneByte, bytes);
    }

    void limit(Link link, double bytes) {
        if (ownLimit == null || bytes / link.rate() > ownLimit.busyTime()) {
            ownLimit = new Loads.Load(link, bytes / link.rate());
        }
    }

    /** Of one hop between nodes, from GPU to GPU, without NCCL's software. */
    double networkLatency() {
        double meanHops = routes == 0 ? 0 : (double) hops / (double) routes;
        return portLatency + server.card().latency().microseconds() + meanHops * fabric.hopLatency();
    }

    /** @param efficiency what is left of the links' rates */
    Layout layout(NcclAlgorithm algorithm, double efficiency, Layout.Hops firstByte, Layout.Volume volume) {
        Loads.Load busiest = orOwnLimit(loads.busiest());
        Loads.Load atEdge = orOwnLimit(loads.busiest(link -> !fabric.isTrunk(link)));
        Supplier<Flow> flow = new Supplier<>() {
            private @Nullable Flow made;

            @Override
            public Flow get() {
                made = made == null ? Flow.of(loads, loads.busyTime()) : made;
                return made;
            }
        };
        return new Layout(
                algorithm,
                ranks,
                flow,
                busiest.busyTime() / efficiency,
                busiest.link(),
                atEdge.busyTime() / efficiency,
                firstByte,
                volume);
    }

    private Loads.Load orOwnLimit(Optional<Loads.Load> busiest) {
        return Stream.concat(busiest.stream(), Stream.ofNullable(ownLimit))
                .max(Comparator.comparingDouble(Loads.Load::busyTime))
                .orElseThrow();
    }

    private void add(Key key, int node, double bytes) {
        loads.add(paths.computeIfAbsent(key, this::path), node, bytes);
    }

    private Path path(Key key) {
        return switch (key.kind) {
            case PEER -> peer(key.gpu, key.other);
            case TO_SWITCHES -> byKernel(graph.nvSwitch(key.gpu, true), true);
            case FROM_SWITCHES -> graph.nvSwitch(key.gpu, false);
            case OUT_OF_PORT -> port(key.gpu, key.other, true);
            case INTO_PORT -> port(key.gpu, key.other, false);
        };
    }

    /** Where a GPU may not write to the other, its kernel stores to host memory and the other's loads. */
    private Path peer(int from, int to) {
        boolean near = graph.sharesPcieSwitch(from, to) || nccl.peerThroughRoots() || fabric.ranksPerNode() <= 2;
        if (graph.hasNvLink(from, to) || (server.peerAccess() && near)) {
            return byKernel(graph.peer(from, to), graph.hasNvLink(from, to));
        }
        Path store = graph.gpuAndHost(from, to, true, false);
        String name = fabric.nameInEachNode(store.links()[0]) + ", as kernels drive it through host memory";
        return store.then(driven(name, store, nccl.hostEfficiency(), "/nccl/hostEfficiency"))
                .then(graph.gpuAndHost(to, to, false, false));
    }

    private Path byKernel(Path path, boolean nvlink) {
        String name = fabric.nameInEachNode(path.links()[0]) + ", as a kernel drives it";
        return path.then(
                nvlink
                        ? driven(name, path, nccl.nvlinkEfficiency(), "/nccl/nvlinkEfficiency")
                        : driven(name, path, nccl.pcieEfficiency(), "/nccl/pcieEfficiency"));
    }

    /** What a kernel gets of a path's first link. */
    private Path driven(String name, Path path, double efficiency, String pointer) {
        return fabric.inEachNode(name, fabric.rate(path.links()[0]) * efficiency, pointer);
    }

    private Path port(int gpu, int port, boolean outwards) {
        boolean direct = server.reachesNetworkDirectly();
        Path inside = direct
                ? graph.portAndGpu(port, gpu, outwards)
                : graph.gpuAndHost(gpu, gpu, outwards, true).then(graph.portAndHost(port, gpu, outwards, true));
        Path path = inside.then(outwards ? graph.sending(port, direct) : graph.receiving(port, direct));
        if (outwards) {
            portLatency = Math.max(portLatency, path.latency() + inside.latency());
        }
        return path;
    }

    /** @param notTaken for each place in the ring, the share that does not take the hop that ends there */
    void around(Island island, List<Integer> ring, double[] notTaken, double bytes, boolean bothWays) {
        for (int i = 1; ring.size() > 1 && i <= ring.size(); i++) {
            int at = i % ring.size();
            double taken = bytes * (1 - notTaken[at]);
            if (taken > 1e-9 * bytes) {
                between(island, ring.get(i - 1), ring.get(at), taken);
                if (bothWays) {
                    between(island, ring.get(at), ring.get(i - 1), taken);
                }
            }
        }
    }

    /** Between each rail's port and its GPU, this much each way. */
    void inAndOut(Island island, double bytes) {
        for (Island.Rail rail : island.rails()) {
            atPort(island, rail.member(), rail.port(), true, bytes * rail.share());
            atPort(island, rail.member(), rail.port(), false, bytes * rail.share());
        }
    }
}
