package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.copy.Copy;
import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.copy.Endpoint;
import dev.dryrack.cluster.copy.Router;
import dev.dryrack.cluster.copy.Transfers;
import dev.dryrack.cluster.fidelity.Channel;
import dev.dryrack.cluster.fidelity.Costs;
import dev.dryrack.cluster.hardware.Card;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Link;
import dev.dryrack.cluster.hardware.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What MPI's messages cost when their buffers are in GPU memory, with one rank a GPU.
 *
 * <p>A message pays for starting its copy, and then moves at the rate that such a copy gets while the node's other
 * ranks make theirs. The schedule and the sharing of the network are then timed as for any other collective.
 *
 * @param within a message to the next GPU of the node; null if a node has one rank
 * @param between a message to the next node; null if there is one node
 */
record DeviceBuffers(@Nullable Message within, @Nullable Message between) {
    /** A rate is taken from a copy of at least this size, so that it is not lost in the rounding of its latency. */
    private static final double LEAST_BYTES = 64;

    /**
     * @param startUp of an empty message, without the network's hops
     * @param setUp what a large message needs besides
     */
    record Message(CopyPath path, double startUp, double setUp, double rate, Link limit) {}

    /** Where a node has no host, there is no other memory. */
    static boolean apply(Cluster cluster, CollectiveSpec spec) {
        return spec.memory() == CollectiveSpec.Memory.DEVICE
                || (cluster.server() != null && cluster.server().host() == null);
    }

    /** Refuses ranks that have no GPU, and a path that the machine lacks. */
    static void requirePaths(Cluster cluster, CollectiveSpec spec) {
        cluster.requireGpus(spec.perNode());
        Router router = new Router(cluster, Math.min(2, spec.nodes()));
        Endpoint first = new Endpoint(0, 0);
        if (spec.perNode() > 1) {
            router.copy(first, new Endpoint(0, 1), 0, spec.path());
        }
        if (spec.nodes() > 1) {
            router.copy(first, new Endpoint(1, 0), 0, spec.path());
        }
    }

    static DeviceBuffers of(Cluster cluster, CollectiveSpec spec) {
        Router router = new Router(cluster, Math.min(2, spec.nodes()));
        int last = spec.perNode() - 1;
        List<List<Endpoint>> local = new ArrayList<>();
        List<List<Endpoint>> remote = new ArrayList<>();
        if (spec.operation().isBetweenTwoRanks()) {
            (spec.nodes() == 1 ? local : remote).add(pair(0, 0, spec.nodes() == 1 ? 0 : 1, last));
        } else {
            for (int gpu = 0; gpu <= last; gpu++) {
                if (last > 0) {
                    local.add(pair(0, gpu, 0, (gpu + 1) % spec.perNode()));
                }
                if (spec.nodes() > 1) {
                    remote.addAll(List.of(pair(0, gpu, 1, gpu), pair(1, gpu, 0, gpu)));
                }
            }
        }
        double hops = spec.nodes() == 1
                ? 0
                : cluster.network().topology().wire(2).hops(0, 1)
                        * cluster.network().link().latency().microseconds();
        return new DeviceBuffers(message(router, spec, local, 0), message(router, spec, remote, hops));
    }

    private static List<Endpoint> pair(int fromNode, int fromGpu, int toNode, int toGpu) {
        return List.of(new Endpoint(fromNode, fromGpu), new Endpoint(toNode, toGpu));
    }

    private static @Nullable Message message(
            Router router, CollectiveSpec spec, List<List<Endpoint>> pairs, double hops) {
        if (pairs.isEmpty()) {
            return null;
        }
        Endpoint from = pairs.get(0).get(0);
        Endpoint to = pairs.get(0).get(1);
        CopyPath path = router.copy(from, to, spec.size(), spec.path()).path();
        // The messages of a window keep a pipeline full between them.
        double bytes =
                Math.max(LEAST_BYTES, spec.size()) * (spec.operation() == Operation.STREAM ? Operation.WINDOW : 1);
        Transfers transfers = new Transfers();
        double startUp = 0;
        for (List<Endpoint> pair : pairs) {
            Copy copy = router.copy(pair.get(0), pair.get(1), bytes, path);
            startUp = Math.max(startUp, copy.startUp());
            transfers.add(copy);
        }
        Transfers.Result result = transfers.run();
        double empty = router.copy(from, to, 0, path).startUp();
        double large = router.copy(from, to, Double.MAX_VALUE, path).startUp();
        double moving = Math.max(result.time() - startUp, result.busiest().busyTime());
        return new Message(
                path,
                empty - hops,
                Math.max(0, large - empty),
                bytes / moving,
                result.busiest().link());
    }

    /** The costs for host buffers, with what is different here. The GPUs do the reducing. */
    Costs costs(Costs host, Server server) {
        double memory = server.gpu().memoryBandwidth().bytesPerMicrosecond();
        Card.SmallMessages small = server.card().smallMessages();
        return new Costs(
                host.linkRate() * server.card().efficiency(),
                host.hopLatency(),
                host.headerBytes(),
                host.messageGap(),
                host.congestion(),
                host.memoryLatency(),
                Double.POSITIVE_INFINITY,
                2 / memory,
                3 / memory,
                channel(host.local(), within, -1),
                channel(
                        host.remote(),
                        between,
                        small == null
                                ? host.remote().eagerLimit()
                                : (double) small.limit().bytes()));
    }

    private static Channel channel(Channel host, @Nullable Message message, double eagerLimit) {
        return message == null
                ? host
                : new Channel(
                        host.sendOverhead() + message.startUp() / 2,
                        host.receiveOverhead() + message.startUp() / 2,
                        eagerLimit,
                        host.roundTrips(),
                        host.rendezvousOverhead() + message.setUp(),
                        0,
                        message.rate());
    }

    /** The messages that leave a node, or else those within it. */
    Optional<Message> farthest() {
        return Optional.ofNullable(between == null ? within : between);
    }
}
