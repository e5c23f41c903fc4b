package dev.dryrack.cluster.copy;

import static dev.dryrack.cluster.copy.Copy.OWN_PLACE;
import static dev.dryrack.cluster.fabric.Fabric.NODE;
import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Path;
import dev.dryrack.cluster.fabric.ServerGraph;
import dev.dryrack.cluster.hardware.Card;
import dev.dryrack.cluster.hardware.Host;
import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out the legs of copies between the memories of a fabric. */
public final class Router {
    private enum Distance {
        ONE_NODE,
        ONE_DOMAIN,
        NETWORK
    }

    /** All that the legs depend on. Only a remote host makes the nodes themselves matter. */
    private record Key(int fromGpu, int toGpu, Distance distance, boolean small, int fromHost, int toHost) {}

    private final Fabric fabric;
    private final Server server;
    private final ServerGraph graph;
    private final CopyPath path;
    private final Map<Key, List<CopyCost>> known = new HashMap<>();

    /** @throws InvalidInputException if the machine has no accelerators */
    public Router(Fabric fabric, CopyPath path) {
        this.fabric = fabric;
        this.path = path;
        server = fabric.cluster().requireServer();
        graph = fabric.server();
    }

    /**
     * {@code AUTO} takes peer access within a node or an NVLink domain wherever there is any, as CUDA does. Over the
     * network it takes the quicker path for this size, as a tuned MPI library does.
     *
     * @throws InvalidInputException at {@code /spec/path}, if the machine has no such path
     */
    public CopyCost quickest(Endpoint from, Endpoint to, double bytes) {
        Card.SmallMessages small = server.card().smallMessages();
        Key key = new Key(
                from.gpu(),
                to.gpu(),
                distance(from, to),
                small != null && bytes <= (double) small.limit().bytes(),
                remoteHost(from, "/spec/source"),
                remoteHost(to, "/spec/destination"));
        List<CopyCost> choices = known.computeIfAbsent(
                key,
                unknown -> choices(key).stream()
                        .map(copy -> new CopyCost(fabric, copy, key.distance == Distance.ONE_NODE))
                        .toList());
        CopyCost first = choices.get(0);
        return choices.size() == 1 || first.time(bytes) <= choices.get(1).time(bytes) ? first : choices.get(1);
    }

    private Distance distance(Endpoint from, Endpoint to) {
        if (from.node() == to.node()) {
            return Distance.ONE_NODE;
        }
        boolean betweenGpus = !from.isHost() && !to.isHost() && path != CopyPath.STAGED;
        return betweenGpus && graph.sharesSwitches(from.node(), from.gpu(), to.node(), to.gpu())
                ? Distance.ONE_DOMAIN
                : Distance.NETWORK;
    }

    private List<Copy> choices(Key key) {
        if (key.distance == Distance.ONE_NODE && key.fromGpu == key.toGpu) {
            return List.of(direct(graph.local(key.fromGpu), Path.NONE));
        }
        if (server.host() == null && path == CopyPath.STAGED) {
            throw new InvalidInputException(
                    "/spec/path", "this machine's nodes have no host memory to stage through. Choose from: auto, peer");
        }
        if (key.fromHost >= 0 || key.toHost >= 0) {
            return List.of(withRemoteHost(key));
        }
        return switch (key.distance) {
            case ONE_NODE -> List.of(withinNode(key.fromGpu, key.toGpu));
            case ONE_DOMAIN -> List.of(direct(graph.nvSwitch(key.fromGpu, true), graph.nvSwitch(key.toGpu, false)));
            case NETWORK -> betweenNodes(key);
        };
    }

    private Copy withinNode(int from, int to) {
        if (from == Endpoint.HOST || to == Endpoint.HOST) {
            int gpu = Math.max(from, to);
            return direct(graph.gpuAndHost(gpu, gpu, to == Endpoint.HOST, false), Path.NONE);
        }
        if (path == CopyPath.PEER && !server.peerAccess()) {
            throw new InvalidInputException(
                    "/spec/path",
                    "this machine's GPUs have no peer access, since server.peerAccess is false. Choose from: auto, staged");
        }
        if (path != CopyPath.STAGED && server.peerAccess()) {
            return direct(graph.peer(from, to), Path.NONE);
        }
        // One process drives both GPUs, and its buffer is on the first socket.
        return staged(List.of(hostLeg(from, 0, true), hostLeg(to, 0, false)));
    }

    private List<Copy> betweenNodes(Key key) {
        boolean hostsOnly = key.fromGpu == Endpoint.HOST && key.toGpu == Endpoint.HOST;
        if (path == CopyPath.PEER && !hostsOnly && !server.reachesNetworkDirectly()) {
            throw new InvalidInputException(
                    "/spec/path",
                    "this machine's network cards cannot reach GPU memory, since "
                            + (server.gpuDirectRdma() ? "server.transport is tcp" : "server.gpuDirectRdma is false")
                            + ". Choose from: auto, staged");
        }
        Copy peer = oneLeg(overNetwork(key, false));
        if (path == CopyPath.PEER || hostsOnly || server.host() == null) {
            return List.of(peer);
        }
        List<Copy.Leg> legs = new ArrayList<>();
        if (key.fromGpu != Endpoint.HOST) {
            legs.add(hostLeg(key.fromGpu, key.fromGpu, true));
        }
        legs.add(overNetwork(key, true));
        if (key.toGpu != Endpoint.HOST) {
            legs.add(hostLeg(key.toGpu, key.toGpu, false));
        }
        return path == CopyPath.AUTO && server.reachesNetworkDirectly()
                ? List.of(peer, staged(legs))
                : List.of(staged(legs));
    }

    private Copy.Leg overNetwork(Key key, boolean staged) {
        return new Copy.Leg(
                staged ? "over the network" : "direct",
                end(key.fromGpu, true, staged).then(cardEngine(key)),
                new Copy.Crossing(port(key.fromGpu), port(key.toGpu), OWN_PLACE, OWN_PLACE),
                end(key.toGpu, false, staged),
                0);
    }

    /** Between a memory, or its staging buffer, and the wire. */
    private Path end(int gpu, boolean outwards, boolean staged) {
        boolean inGpu = gpu != Endpoint.HOST && !staged;
        int port = port(gpu);
        Path inside = inGpu
                ? graph.portAndGpu(port, gpu, outwards)
                : graph.portAndHost(port, Math.max(0, gpu), outwards, staged);
        return outwards
                ? inside.then(graph.sending(port, inGpu))
                : graph.receiving(port, inGpu).then(inside);
    }

    private int port(int gpu) {
        return graph.portOf(Math.max(0, gpu));
    }

    /** The card's engine that takes a message of this size. */
    private Path cardEngine(Key key) {
        if (!key.small) {
            return Path.NONE.delayed(server.card().latency().microseconds());
        }
        Card.SmallMessages small = requireNonNull(server.card().smallMessages());
        String sender = key.fromHost >= 0 ? "host " + key.fromHost : NODE + "port" + port(key.fromGpu);
        return fabric.inEachNode(
                        "the small-message engine of " + sender,
                        small.bandwidth().bytesPerMicrosecond(),
                        "/server/card/smallMessages")
                .delayed(small.latency().microseconds());
    }

    /** A host that is elsewhere on the network has one link, to the node at which it enters. */
    private Copy withRemoteHost(Key key) {
        int entry = key.fromHost < 0
                ? OWN_PLACE
                : server.remoteHosts().get(key.fromHost).entry();
        int exit = key.toHost < 0
                ? OWN_PLACE
                : server.remoteHosts().get(key.toHost).entry();
        Path leaving = key.fromHost < 0
                ? end(key.fromGpu, true, false)
                : hostLink("host " + key.fromHost + " to node " + entry);
        Path entering =
                key.toHost < 0 ? end(key.toGpu, false, false) : hostLink("node " + exit + " to host " + key.toHost);
        return oneLeg(new Copy.Leg(
                "direct", leaving.then(cardEngine(key)), new Copy.Crossing(0, 0, entry, exit), entering, 0));
    }

    private Path hostLink(String name) {
        return fabric.inEachNode(name, fabric.linkRate(), "/network/link/bandwidth")
                .delayed(fabric.hopLatency());
    }

    /** Which remote host an endpoint is, or -1. */
    private int remoteHost(Endpoint endpoint, String pointer) {
        if (!endpoint.isHost() || server.host() != null) {
            return -1;
        }
        int place = fabric.placeOf(endpoint.node());
        long assigned = 0;
        for (int host = 0; host < server.remoteHosts().size(); host++) {
            assigned += server.remoteHosts().get(host).nodes();
            if (place < assigned) {
                return host;
            }
        }
        throw new InvalidInputException(
                pointer, "node" + place + " has no host: server.remoteHosts assigns only " + assigned + " nodes");
    }

    private Copy.Leg hostLeg(int gpu, int near, boolean up) {
        Path links = graph.gpuAndHost(gpu, near, up, true);
        double overhead = staging().overhead().microseconds();
        return up
                ? new Copy.Leg("into host memory", links, null, Path.NONE, overhead)
                : new Copy.Leg("out of host memory", Path.NONE, null, links, overhead);
    }

    private Copy staged(List<Copy.Leg> legs) {
        return new Copy(CopyPath.STAGED, legs, (double) staging().chunk().bytes());
    }

    private Copy direct(Path leaving, Path entering) {
        return oneLeg(new Copy.Leg(
                "direct", leaving, null, entering, server.gpu().start().microseconds()));
    }

    private static Copy oneLeg(Copy.Leg leg) {
        return new Copy(CopyPath.PEER, List.of(leg), Double.POSITIVE_INFINITY);
    }

    private Host.Staging staging() {
        return requireNonNull(server.host()).staging();
    }
}
