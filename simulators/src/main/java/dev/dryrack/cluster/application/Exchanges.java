package dev.dryrack.cluster.application;

import dev.dryrack.cluster.copy.Copy;
import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.copy.Endpoint;
import dev.dryrack.cluster.copy.Router;
import dev.dryrack.cluster.copy.Transfers;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Mpi;
import dev.dryrack.cluster.mpi.CollectiveSpec;
import dev.dryrack.cluster.mpi.MpiCollective;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Outcome;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** Times a skeleton's exchanges on a cluster. */
final class Exchanges {
    /** @param limit what holds it back, in words */
    record Cost(double time, String path, String limit) {
        static final Cost FREE = new Cost(0, "none", "");
    }

    private final MpiCollective mpi = new MpiCollective();
    private final Map<Skeleton.Exchange, Cost> known = new HashMap<>();
    private final Cluster cluster;
    private final ApplicationSpec spec;
    private final Router router;

    Exchanges(Cluster cluster, ApplicationSpec spec) {
        this.cluster = cluster;
        this.spec = spec;
        router = new Router(cluster, spec.nodes());
    }

    /** In the units of {@link Work}. It refuses a path that the machine lacks. */
    double work(Skeleton.Exchange exchange) {
        if (spec.nodes() == 1) {
            return 0;
        }
        if (exchange instanceof Skeleton.Collective collective) {
            return mpi.estimate(cluster, asSpec(collective), InputFiles.NONE).units();
        }
        double largest = Collections.max(((Skeleton.Halo) exchange).bytes());
        Copy copy = router.copy(gpu(0), gpu(1), largest, spec.path());
        return 2.0
                * Grid.AXES
                * spec.nodes()
                * (100 + 10 * copy.batches() * copy.legs().size());
    }

    Cost cost(Skeleton.Exchange exchange, Context context) {
        if (spec.nodes() == 1) {
            return Cost.FREE;
        }
        return known.computeIfAbsent(
                exchange,
                unused -> exchange instanceof Skeleton.Collective collective
                        ? collective(collective, context)
                        : halo((Skeleton.Halo) exchange, context));
    }

    private Cost collective(Skeleton.Collective collective, Context context) {
        Outcome outcome = mpi.simulate(cluster, asSpec(collective), context);
        return new Cost(outcome.metric("time"), outcome.details().path("path").asString(), outcome.bottleneck());
    }

    private CollectiveSpec asSpec(Skeleton.Collective collective) {
        ObjectNode json = Json.object()
                .put("operation", collective.operation().toString())
                .put("nodes", spec.nodes())
                .put("bytes", (long) collective.bytes())
                .put("memory", "device")
                .put("path", Names.of(spec.path()));
        return Binder.read(CollectiveSpec.class, json, "/spec");
    }

    /** All messages start together, once the library has posted them. */
    private Cost halo(Skeleton.Halo halo, Context context) {
        Transfers transfers = new Transfers();
        CopyPath path = router.copy(gpu(0), gpu(1), Collections.max(halo.bytes()), spec.path())
                .path();
        int messages = 0;
        for (int axis = 0; axis < Grid.AXES; axis++) {
            double bytes = halo.bytes().get(axis);
            if (bytes > 0 && halo.grid().size(axis) > 1) {
                messages += 2;
                for (int node = 0; node < spec.nodes(); node++) {
                    transfers.add(router.copy(gpu(node), gpu(halo.grid().neighbour(node, axis, 1)), bytes, path));
                    transfers.add(router.copy(gpu(node), gpu(halo.grid().neighbour(node, axis, -1)), bytes, path));
                }
                context.checkpoint();
            }
        }
        if (messages == 0) {
            return Cost.FREE;
        }
        Transfers.Result result = transfers.run(context::checkpoint);
        Mpi library = cluster.mpi();
        double software = library == null
                ? 0
                : library.network().sendOverhead().microseconds()
                        + library.network().receiveOverhead().microseconds();
        double time = result.time() + messages * software;
        boolean byBandwidth = 2 * result.busiest().busyTime() > time;
        return new Cost(
                time,
                Names.of(path),
                byBandwidth ? "bandwidth: " + result.busiest().link() : "latency: starting the messages");
    }

    /**
     * How long the hosts take to hand all accelerators this much each.
     *
     * @throws InvalidInputException if a node has no host
     */
    double load(double bytes, Context context) {
        Transfers transfers = new Transfers();
        // Nodes with hosts of their own share nothing, so one stands for all.
        int nodes = cluster.requireServer().host() == null ? spec.nodes() : 1;
        for (int node = 0; node < nodes; node++) {
            transfers.add(router.copy(new Endpoint(node, Endpoint.HOST), gpu(node), bytes, CopyPath.AUTO));
        }
        return transfers.run(context::checkpoint).time();
    }

    private static Endpoint gpu(int node) {
        return new Endpoint(node, 0);
    }
}
