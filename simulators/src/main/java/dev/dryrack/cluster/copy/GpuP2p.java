package dev.dryrack.cluster.copy;

import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Link;
import dev.dryrack.cluster.fabric.Loads;
import dev.dryrack.cluster.fabric.Placement;
import dev.dryrack.cluster.fabric.Transfers;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.engine.Engine;
import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.kind.Work;
import dev.dryrack.kind.Workload;
import dev.dryrack.machine.MachineType;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The job kind {@code gpu-p2p}. */
public final class GpuP2p implements Simulator<Cluster, CopySpec> {
    static final Metric BANDWIDTH = Metric.bandwidth(
            "bandwidth",
            "The bytes over the time. For both-ways, the sum of the two directions. A copy within "
                    + "one GPU counts its reads and its writes, as CUDA's samples do.");
    static final Metric TIME = Metric.time("time", "Until the last byte has arrived.");

    /** Finding the links. */
    private static final double SET_UP_WORK = 300;

    @Doc("How a copy went.")
    record CopyDetails(
            @Doc("peer or staged.") CopyPath path,
            long chunks,
            String limitingLink,

            @Doc("The links that it used, the busiest first.")
            List<LinkUse> links) {}

    record LinkUse(String name, double gigabytesPerSecond, double busyMicroseconds) {}

    private record Copied(Copy copy, ChunkedCopy first, double time, Loads loads) {}

    @Override
    public String name() {
        return "gpu-p2p";
    }

    @Override
    public String description() {
        return "Times a copy between GPUs, or between a GPU and a host, and names the link that limits it.";
    }

    @Override
    public Class<CopySpec> specType() {
        return CopySpec.class;
    }

    @Override
    public Optional<Class<? extends Record>> detailsType() {
        return Optional.of(CopyDetails.class);
    }

    @Override
    public MachineType<Cluster> machineType() {
        return Cluster.TYPE;
    }

    @Override
    public List<Metric> metrics() {
        return List.of(BANDWIDTH, TIME);
    }

    @Override
    public Work estimate(Cluster cluster, CopySpec spec, InputFiles files) {
        Fabric fabric = fabric(cluster, spec);
        double bytes = (double) spec.bytes().bytes();
        Copy copy = new Router(fabric, spec.path())
                .quickest(spec.from(), spec.to(), bytes)
                .copy();
        double moves = Math.min(ChunkedCopy.MAX_BATCHES, copy.chunks(bytes))
                * copy.legs().size();
        return new Work(SET_UP_WORK + 4 * moves * fabric.routeCost(), () -> "one copy");
    }

    @Override
    public Workload workload(CopySpec spec, @Nullable Cluster cluster) {
        return spec.workload(Workload.nameOf(this, spec), cluster == null ? null : cluster.server());
    }

    @Override
    public Outcome simulate(Cluster cluster, CopySpec spec, Context context) {
        Copied copied = run(cluster, spec, null);
        boolean local = spec.from().equals(spec.to());
        int directions = spec.direction() == CopySpec.Direction.ONE_WAY ? 1 : 2;
        double bytes = (double) spec.bytes().bytes() * directions * (local ? 2 : 1);
        Outcome.Builder outcome = Outcome.builder()
                .metric(BANDWIDTH, bytes == 0 ? 0 : bytes / copied.time() / 1e3)
                .metric(TIME, copied.time());
        explain(outcome, spec, copied);
        if (spec.path() == CopyPath.STAGED && copied.copy().path() != CopyPath.STAGED && !local) {
            outcome.warning("path had no effect: a copy from or to the host needs no staging");
        }
        if (!spec.from().isHost() || !spec.to().isHost()) {
            cluster.requireServer()
                    .gpu()
                    .shortfall((double) spec.bytes().bytes())
                    .ifPresent(outcome::warning);
        }
        return outcome.artifact(Artifact.onDemand("trace.json", () -> trace(cluster, spec)))
                .build();
    }

    private static Fabric fabric(Cluster cluster, CopySpec spec) {
        requirePresent(spec.from(), cluster, "/spec/source");
        requirePresent(spec.to(), cluster, "/spec/destination");
        return new Fabric(cluster, Math.max(spec.from().node(), spec.to().node()) + 1, 1, Placement.PACKED);
    }

    private static void requirePresent(Endpoint endpoint, Cluster cluster, String pointer) {
        Server server = cluster.requireServer();
        if (endpoint.gpu() >= server.gpus().size()) {
            throw new InvalidInputException(
                    pointer, "there is no gpu" + endpoint.gpu() + ": a node has " + server.gpuNames() + ", and host");
        }
        try {
            cluster.network().topology().wire(endpoint.node() + 1);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(
                    pointer,
                    "there is no node" + endpoint.node() + ": "
                            + e.violations().get(0).detail());
        }
    }

    private static Copied run(Cluster cluster, CopySpec spec, @Nullable ChromeTrace trace) {
        Fabric fabric = fabric(cluster, spec);
        double bytes = (double) spec.bytes().bytes();
        Transfers transfers = new Transfers(fabric, new Engine());
        Copy there = new Router(fabric, spec.path())
                .quickest(spec.from(), spec.to(), bytes)
                .copy();
        ChunkedCopy first = ChunkedCopy.start(transfers, there, spec.from(), spec.to(), bytes, trace);
        if (spec.direction() == CopySpec.Direction.BOTH_WAYS) {
            Copy back = new Router(fabric, there.path())
                    .quickest(spec.to(), spec.from(), bytes)
                    .copy();
            ChunkedCopy.start(transfers, back, spec.to(), spec.from(), bytes, trace);
        }
        double time = transfers.engine().run();
        return new Copied(there, first, time, transfers.loads());
    }

    private static void explain(Outcome.Builder outcome, CopySpec spec, Copied copied) {
        Link limit = copied.loads()
                .busiest()
                .or(() -> copied.first().loadsOfOneByte().busiest())
                .orElseThrow()
                .link();
        double moving = copied.loads().busyTime();
        double starting = Math.min(copied.first().startUp(), copied.time() - moving);
        double chunks = copied.time() - moving - starting;
        boolean staged = copied.copy().path() == CopyPath.STAGED;

        outcome.share("starting and latency", Math.max(0, starting)).share("moving", moving);
        if (chunks > 1e-9 * copied.time()) {
            outcome.share(staged ? "starting chunks and filling the pipeline" : "waiting for shared links", chunks);
        }
        if (moving >= Math.max(starting, chunks)) {
            outcome.bottleneck("bandwidth: " + limit).decidedBy(limit.pointer());
        } else {
            String cause = starting >= chunks ? "latency: starting the copy" : "staging: starting each chunk";
            String start =
                    copied.copy().legs().get(0).crossing() == null ? "/server/gpu/start" : "/server/card/latency";
            outcome.bottleneck(cause + "; the limiting link is " + limit)
                    .decidedBy(staged ? "/server/host/staging/overhead" : start);
        }
        List<LinkUse> links = copied.loads().list().stream()
                .map(load -> new LinkUse(load.link().name(), load.link().rate() / 1e3, load.busyTime()))
                .toList();
        long chunkCount = (long) copied.copy().chunks((double) spec.bytes().bytes());
        outcome.bound("the rate of " + limit.name(), moving, copied.time())
                .details(new CopyDetails(copied.copy().path(), chunkCount, limit.name(), links));
    }

    private static byte[] trace(Cluster cluster, CopySpec spec) {
        ChromeTrace trace = new ChromeTrace();
        run(cluster, spec, trace);
        return trace.toJson();
    }
}
