package dev.dryrack.cluster.copy;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.hardware.Card;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Host;
import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.cluster.hardware.ServerGraph;
import dev.dryrack.cluster.hardware.Way;
import dev.dryrack.engine.Route;
import dev.dryrack.network.Network;
import dev.dryrack.network.Wiring;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out the legs of copies on the first nodes of a cluster. */
public final class Router {
    private final Network network;
    private final Server server;
    private final int nodes;
    private final Wiring wiring;
    private final Map<Integer, ServerGraph> graphs = new HashMap<>();
    private final int[] portOfGpu;

    /** @throws InvalidInputException if the machine has no accelerators, or the nodes do not fit its network */
    public Router(Cluster cluster, int nodes) {
        network = cluster.network();
        server = cluster.requireServer();
        this.nodes = nodes;
        int lastEntry = server.remoteHosts().stream()
                .mapToInt(Server.RemoteHost::entry)
                .max()
                .orElse(0);
        wiring = network.topology().wire(Math.max(nodes, lastEntry + 1));
        portOfGpu = graph(0).assignPorts(server.gpus().size(), 1);
    }

    /**
     * {@code AUTO} takes peer access within a node wherever there is any, as CUDA does. Between nodes it takes the
     * quicker path for this size, as a tuned MPI library does.
     *
     * @throws InvalidInputException at {@code /spec/path}, if the machine has no such path
     */
    public Copy copy(Endpoint from, Endpoint to, double bytes, CopyPath path) {
        if (from.equals(to) && !from.isHost()) {
            return direct(from, to, graph(from.node()).local(from.gpu()), start(), bytes);
        }
        if (server.host() == null) {
            if (path == CopyPath.STAGED) {
                throw new InvalidInputException(
                        "/spec/path",
                        "this machine's nodes have no host memory to stage through. Choose from: auto, peer");
            }
            if (from.isHost() || to.isHost()) {
                return withRemoteHost(from, to, bytes);
            }
        }
        return from.node() == to.node() ? withinNode(from, to, bytes, path) : betweenNodes(from, to, bytes, path);
    }

    private Copy withinNode(Endpoint from, Endpoint to, double bytes, CopyPath path) {
        ServerGraph graph = graph(from.node());
        if (from.isHost() || to.isHost()) {
            int gpu = Math.max(from.gpu(), to.gpu());
            return direct(from, to, graph.gpuAndHost(gpu, gpu, to.isHost(), false), start(), bytes);
        }
        if (path == CopyPath.PEER && !server.peerAccess()) {
            throw new InvalidInputException(
                    "/spec/path",
                    "this machine's GPUs have no peer access, since server.peerAccess is false. Choose from: auto, staged");
        }
        if (path != CopyPath.STAGED && server.peerAccess()) {
            return direct(from, to, graph.peer(from.gpu(), to.gpu()), start(), bytes);
        }
        // One process drives both GPUs, and its buffer is on the first socket.
        return staged(from, to, List.of(hostLeg(from, 0, true), hostLeg(to, 0, false)), bytes);
    }

    private Copy betweenNodes(Endpoint from, Endpoint to, double bytes, CopyPath path) {
        boolean hostsOnly = from.isHost() && to.isHost();
        if (path == CopyPath.PEER && !hostsOnly && !server.reachesNetworkDirectly()) {
            throw new InvalidInputException(
                    "/spec/path",
                    "this machine's network cards cannot reach GPU memory, since "
                            + (server.gpuDirectRdma() ? "server.transport is tcp" : "server.gpuDirectRdma is false")
                            + ". Choose from: auto, staged");
        }
        Copy peer = direct(from, to, overNetwork(from, to, bytes, false), 0, bytes);
        if (path == CopyPath.PEER || hostsOnly || server.host() == null) {
            return peer;
        }
        List<Copy.Leg> legs = new ArrayList<>();
        if (!from.isHost()) {
            legs.add(hostLeg(from, from.gpu(), true));
        }
        legs.add(new Copy.Leg("over the network", overNetwork(from, to, bytes, true), 0));
        if (!to.isHost()) {
            legs.add(hostLeg(to, to.gpu(), false));
        }
        Copy staged = staged(from, to, legs, bytes);
        return path == CopyPath.AUTO && server.reachesNetworkDirectly() && alone(peer) <= alone(staged) ? peer : staged;
    }

    private static double alone(Copy copy) {
        return new Transfers().add(copy).run().time();
    }

    private Way overNetwork(Endpoint from, Endpoint to, double bytes, boolean staged) {
        return end(from, true, staged)
                .then(engine(from.toString(), bytes))
                .then(hops(from.node(), to.node(), port(from)))
                .then(end(to, false, staged));
    }

    /** Between an endpoint, or its staging buffer, and the wire. */
    private Way end(Endpoint at, boolean outwards, boolean staged) {
        ServerGraph graph = graph(at.node());
        boolean gpu = !at.isHost() && !staged;
        Way inside = gpu
                ? graph.portAndGpu(port(at), at.gpu(), outwards)
                : graph.portAndHost(port(at), Math.max(0, at.gpu()), outwards, staged);
        return outwards
                ? inside.then(graph.sending(port(at), gpu))
                : graph.receiving(port(at), gpu).then(inside);
    }

    private int port(Endpoint endpoint) {
        return portOfGpu[Math.max(0, endpoint.gpu())];
    }

    /** The card's engine that takes a message of this size. */
    private Way engine(String sender, double bytes) {
        Card.SmallMessages small = server.card().smallMessages();
        return small == null || bytes > (double) small.limit().bytes()
                ? Way.NONE.delayed(server.card().latency().microseconds())
                : Way.NONE
                        .through(
                                "the small-message engine of " + sender,
                                small.bandwidth().bytesPerMicrosecond(),
                                "/server/card/smallMessages")
                        .delayed(small.latency().microseconds());
    }

    private Way hops(int from, int to, int rail) {
        Route route = new Route();
        if (from != to) {
            wiring.route(from, to, 0, route);
        }
        String suffix = network.ports() == 1 ? "" : " on rail " + rail;
        return Arrays.stream(route.links())
                .mapToObj(link -> hop(wiring.describe(link) + suffix))
                .reduce(Way.NONE, Way::then);
    }

    private Way hop(String name) {
        double rate =
                network.link().bandwidth().bytesPerMicrosecond() * server.card().efficiency();
        return Way.NONE
                .through(name, rate, "/network/link/bandwidth")
                .delayed(network.link().latency().microseconds());
    }

    /** A host that is elsewhere on the network has one link, to the node at which it enters. */
    private Copy withRemoteHost(Endpoint from, Endpoint to, double bytes) {
        int sender = from.isHost() ? hostOf(from.node(), "/spec/source") : -1;
        int receiver = to.isHost() ? hostOf(to.node(), "/spec/destination") : -1;
        int entry = from.isHost() ? server.remoteHosts().get(sender).entry() : from.node();
        int exit = to.isHost() ? server.remoteHosts().get(receiver).entry() : to.node();
        Way way = (from.isHost() ? hop("host " + sender + " to node " + entry) : end(from, true, false))
                .then(engine(from.toString(), bytes))
                .then(hops(entry, exit, 0))
                .then(to.isHost() ? hop("node " + exit + " to host " + receiver) : end(to, false, false));
        return direct(from, to, way, 0, bytes);
    }

    private int hostOf(int node, String pointer) {
        long assigned = 0;
        for (int host = 0; host < server.remoteHosts().size(); host++) {
            assigned += server.remoteHosts().get(host).nodes();
            if (node < assigned) {
                return host;
            }
        }
        throw new InvalidInputException(
                pointer, "node" + node + " has no host: server.remoteHosts assigns only " + assigned + " nodes");
    }

    private Copy.Leg hostLeg(Endpoint gpu, int near, boolean up) {
        return new Copy.Leg(
                up ? "into host memory" : "out of host memory",
                graph(gpu.node()).gpuAndHost(gpu.gpu(), near, up, true),
                staging().overhead().microseconds());
    }

    private Copy staged(Endpoint from, Endpoint to, List<Copy.Leg> legs, double bytes) {
        return new Copy(from + " to " + to, CopyPath.STAGED, legs, bytes, (double)
                staging().chunk().bytes());
    }

    private static Copy direct(Endpoint from, Endpoint to, Way way, double overhead, double bytes) {
        return new Copy(
                from + " to " + to, CopyPath.PEER, List.of(new Copy.Leg("direct", way, overhead)), bytes, bytes);
    }

    private Host.Staging staging() {
        return requireNonNull(server.host()).staging();
    }

    private double start() {
        return server.gpu().start().microseconds();
    }

    private ServerGraph graph(int node) {
        return graphs.computeIfAbsent(
                node, number -> new ServerGraph(server, network.ports(), nodes == 1 ? "" : "node" + number + "/"));
    }
}
