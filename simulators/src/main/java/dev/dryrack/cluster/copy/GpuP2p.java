package dev.dryrack.cluster.copy;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Link;
import dev.dryrack.cluster.hardware.Server;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.kind.Work;
import dev.dryrack.machine.MachineType;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The job kind {@code gpu-p2p}. */
public final class GpuP2p implements Simulator<Cluster, CopySpec> {
    public static final Metric BANDWIDTH = Metric.bandwidth(
            "bandwidth",
            "The bytes over the time. For both-ways, the sum of the two directions. A copy within "
                    + "one GPU counts its reads and its writes, as CUDA's samples do.");
    public static final Metric TIME = Metric.time("time", "Until the last byte has arrived.");

    /** Chunks are followed in a bounded number of batches, so no copy costs more than this. */
    private static final double MOST_WORK = 5000;

    private record LinkDetail(String name, double gigabytesPerSecond, double busyMicroseconds) {}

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
    public MachineType<Cluster> machineType() {
        return Cluster.TYPE;
    }

    @Override
    public List<Metric> metrics() {
        return List.of(BANDWIDTH, TIME);
    }

    @Override
    public Work estimate(Cluster cluster, CopySpec spec, InputFiles files) {
        copies(cluster, spec, 0); // an empty copy meets the same refusals
        return new Work(MOST_WORK, () -> "one copy");
    }

    @Override
    public Outcome simulate(Cluster cluster, CopySpec spec, Context context) {
        List<Copy> copies = copies(cluster, spec, (double) spec.bytes().bytes());
        Transfers.Result result = run(copies, null);
        boolean local = spec.from().equals(spec.to());
        double bytes = (double) spec.bytes().bytes() * copies.size() * (local ? 2 : 1);
        Outcome.Builder outcome = Outcome.builder()
                .metric(BANDWIDTH, bytes == 0 ? 0 : bytes / result.time() / 1e3)
                .metric(TIME, result.time());
        explain(
                outcome,
                copies.get(0),
                result,
                spec.from().node() == spec.to().node() ? "/server/gpu/start" : "/server/card/latency");

        if (spec.path() == CopyPath.STAGED && copies.get(0).path() != CopyPath.STAGED && !local) {
            outcome.warning("path had no effect: a copy from or to the host needs no staging");
        }
        return outcome.artifact(Artifact.onDemand("trace.json", () -> trace(copies)))
                .build();
    }

    private static List<Copy> copies(Cluster cluster, CopySpec spec, double bytes) {
        Server server = cluster.requireServer();
        Endpoint from = requirePresent(spec.from(), cluster, server, "/spec/source");
        Endpoint to = requirePresent(spec.to(), cluster, server, "/spec/destination");
        Router router = new Router(cluster, Math.max(from.node(), to.node()) + 1);
        Copy there = router.copy(from, to, bytes, spec.path());
        return spec.direction() == CopySpec.Direction.ONE_WAY
                ? List.of(there)
                : List.of(there, router.copy(to, from, bytes, there.path()));
    }

    private static Endpoint requirePresent(Endpoint endpoint, Cluster cluster, Server server, String pointer) {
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
        return endpoint;
    }

    private static Transfers.Result run(List<Copy> copies, @Nullable ChromeTrace trace) {
        Transfers transfers = new Transfers(trace);
        copies.forEach(transfers::add);
        return transfers.run();
    }

    private static void explain(Outcome.Builder outcome, Copy copy, Transfers.Result result, String startPointer) {
        Link limit = copy.bytes() == 0 ? copy.narrowest() : result.busiest().link();
        double moving = result.busiest().busyTime();
        double starting = Math.min(copy.startUp(), result.time() - moving);
        double chunks = result.time() - moving - starting;
        boolean staged = copy.path() == CopyPath.STAGED;
        outcome.share("starting and latency", Math.max(0, starting)).share("moving", moving);
        if (chunks > 1e-9 * result.time()) {
            outcome.share(staged ? "starting chunks and filling the pipeline" : "waiting for shared links", chunks);
        }
        if (moving >= Math.max(starting, chunks)) {
            outcome.bottleneck("bandwidth: " + limit).decidedBy(limit.pointer());
        } else {
            String cause = starting >= chunks ? "latency: starting the copy" : "staging: starting each chunk";
            outcome.bottleneck(cause + "; the limiting link is " + limit)
                    .decidedBy(staged ? "/server/host/staging/overhead" : startPointer);
        }
        outcome.bound("the rate of " + limit.name(), moving, result.time())
                .detail("path", Names.of(copy.path()))
                .detail("chunks", (long) copy.chunks())
                .detail("limitingLink", limit.name())
                .detail(
                        "links",
                        result.loads().stream()
                                .map(load -> new LinkDetail(
                                        load.link().name(), load.link().rate() / 1e3, load.busyTime()))
                                .toList());
    }

    private static byte[] trace(List<Copy> copies) {
        ChromeTrace trace = new ChromeTrace();
        run(copies, trace);
        return trace.toJson();
    }
}
