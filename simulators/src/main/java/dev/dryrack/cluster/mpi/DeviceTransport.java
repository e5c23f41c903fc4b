package dev.dryrack.cluster.mpi;

import static dev.dryrack.cluster.fabric.Fabric.NODE;

import dev.dryrack.cluster.collective.Phase;
import dev.dryrack.cluster.copy.Copy;
import dev.dryrack.cluster.copy.CopyCost;
import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.copy.Endpoint;
import dev.dryrack.cluster.copy.Router;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Path;
import dev.dryrack.cluster.hardware.Card;
import dev.dryrack.cluster.hardware.Mpi;
import dev.dryrack.cluster.hardware.Node;
import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.engine.Route;
import java.util.IdentityHashMap;
import java.util.Optional;

/**
 * Buffers in GPU memory, with one rank a GPU. A message is a copy, which loads the links of all its legs at once. The
 * processors start it, and the GPUs do the reducing.
 */
final class DeviceTransport extends Transport {
    /**
     * What MPI makes of a copy.
     *
     * @param stagingOut what takes one chunk at a time at the sender, however many messages there are
     * @param stagingIn the same at the receiver
     */
    private record Conduit(Channel channel, Path stagingOut, Path stagingIn) {}

    private final Router router;
    private final Server server;
    private final IdentityHashMap<CopyCost, Conduit> conduits = new IdentityHashMap<>();

    DeviceTransport(Fabric fabric, CopyPath path) {
        super(fabric);
        fabric.cluster().requireGpus(fabric.ranksPerNode());
        server = fabric.cluster().requireServer();
        router = new Router(fabric, path);
        // A path that the machine lacks is refused now, and not in mid-run.
        for (int other : new int[] {1, fabric.ranks() - 1}) {
            if (other > 0 && other < fabric.ranks()) {
                router.quickest(endpoint(0), endpoint(other), 0);
            }
        }
    }

    private Endpoint endpoint(int rank) {
        return new Endpoint(fabric.nodeOf(rank), fabric.slotOf(rank));
    }

    @Override
    Channel channel(int from, int to, double bytes) {
        Endpoint source = endpoint(from);
        Endpoint destination = endpoint(to);
        return conduit(router.quickest(source, destination, bytes), source, destination).channel;
    }

    private Conduit conduit(CopyCost cost, Endpoint source, Endpoint destination) {
        return conduits.computeIfAbsent(
                cost,
                unknown -> conduit(cost.copy(), source.gpu(), destination.gpu(), source.node() == destination.node()));
    }

    @Override
    void lay(int from, int to, double bytes, Fan fan, Passage passage) {
        Endpoint source = endpoint(from);
        Endpoint destination = endpoint(to);
        CopyCost cost = router.quickest(source, destination, bytes);
        boolean local = source.node() == destination.node();
        Conduit conduit = conduit(cost, source, destination);
        Route route = passage.route.clear().limitRate(cost.rate());
        int hops = 0;
        double overheads = 0;
        passage.port = Passage.NO_PORT;
        for (Copy.Leg leg : cost.copy().legs()) {
            hops += leg.lay(fabric, source.node(), destination.node(), connection(from, to), route);
            overheads += leg.overhead();
            if (leg.crossing() != null) {
                passage.port = source.node() * fabric.cluster().network().ports()
                        + leg.crossing().fromPort();
            }
        }
        conduit.stagingOut.addTo(route, source.node());
        conduit.stagingIn.addTo(route, destination.node());

        Node node = fabric.cluster().node();
        double trip = local && node != null ? node.sharedMemoryLatency().microseconds() : hops * fabric.hopLatency();
        double filling = Math.max(0, cost.time(bytes) - cost.startUp() - bytes / cost.rate());
        passage.channel = conduit.channel;
        passage.local = local;
        passage.latency = conduit.channel.crossings(bytes) * trip + cost.startUp() - overheads + filling;
        passage.amount = bytes + (passage.port == Passage.NO_PORT ? 0 : headerBytes);
        passage.moving = passage.amount / cost.rate();
    }

    private Conduit conduit(Copy copy, int fromGpu, int toGpu, boolean local) {
        Mpi mpi = fabric.cluster().mpi();
        Channel host = Channel.of(mpi == null ? null : local ? mpi.sharedMemory() : mpi.network(), 0);
        Card.SmallMessages small = server.card().smallMessages();
        boolean staged = copy.legs().size() > 1;
        Copy.Leg first = copy.legs().get(0);
        Copy.Leg last = copy.legs().get(copy.legs().size() - 1);
        Channel channel = new Channel(
                host.sendOverhead() + first.overhead(),
                host.receiveOverhead() + (staged ? last.overhead() : 0),
                local
                        ? -1
                        : small == null
                                ? host.eagerLimit()
                                : (double) small.limit().bytes(),
                host.roundTrips(),
                host.rendezvousOverhead(),
                0,
                0);
        return staged
                ? new Conduit(
                        channel,
                        staging("out of " + NODE + "gpu" + fromGpu, copy, first),
                        staging("into " + NODE + "gpu" + toGpu, copy, last))
                : new Conduit(channel, Path.NONE, Path.NONE);
    }

    private Path staging(String where, Copy copy, Copy.Leg leg) {
        double rate = copy.chunkBytes() / (leg.overhead() + copy.chunkBytes() / leg.rate(fabric));
        return fabric.inEachNode("staging " + where, rate, "/server/host/staging/overhead");
    }

    @Override
    long key(int from, int to) {
        return -1;
    }

    /** A copy reads and writes each byte, and a reduction reads two and writes one. */
    @Override
    double workTime(Phase.Action action) {
        return (action == Phase.Action.REDUCE ? 3 : 2 * action.copies())
                / server.gpu().memoryBandwidth().bytesPerMicrosecond();
    }

    @Override
    void layWork(int rank, Phase.Action action, Route route) {
        // A GPU's memory is its own.
    }

    @Override
    boolean isCopying(int link) {
        return false;
    }

    @Override
    public Optional<CopyPath> path(double bytes) {
        return fabric.ranks() == 1
                ? Optional.empty()
                : Optional.of(router.quickest(endpoint(0), endpoint(fabric.ranks() - 1), bytes)
                        .copy()
                        .path());
    }
}
