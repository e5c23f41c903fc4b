package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.fidelity.Timing;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.nccl.NcclCollective;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.kind.Work;
import dev.dryrack.machine.MachineType;
import java.util.List;

/** The job kind {@code mpi-collective}. */
public final class MpiCollective implements Simulator<Cluster, CollectiveSpec> {
    public static final Metric TIME = Metric.time("time", "Until the slowest rank is done.");
    public static final Metric MEAN_TIME = Metric.time("meanTime", "The mean over ranks, which is what OSU prints.");
    public static final Metric ALGORITHM_BANDWIDTH =
            Metric.bandwidth("algorithmBandwidth", "The total size over the time, as in nccl-tests.");
    public static final Metric BUS_BANDWIDTH = Metric.bandwidth(
            "busBandwidth", "The algorithm bandwidth as the rate of one rank's link, as in nccl-tests.");
    public static final Metric BANDWIDTH = Metric.bandwidth("bandwidth", "The rate of a stream, as in osu_bw.");

    @Override
    public String name() {
        return "mpi-collective";
    }

    @Override
    public String description() {
        return "Times an MPI or NCCL collective, or a point-to-point test, on a cluster.";
    }

    @Override
    public Class<CollectiveSpec> specType() {
        return CollectiveSpec.class;
    }

    @Override
    public MachineType<Cluster> machineType() {
        return Cluster.TYPE;
    }

    @Override
    public List<Metric> metrics() {
        return List.of(TIME, MEAN_TIME, ALGORITHM_BANDWIDTH, BUS_BANDWIDTH, BANDWIDTH);
    }

    @Override
    public Work estimate(Cluster cluster, CollectiveSpec spec, InputFiles files) {
        return spec.library() == CollectiveSpec.Library.NCCL
                ? nccl(cluster, spec.on(cluster)).work()
                : Plan.of(cluster, spec).work();
    }

    @Override
    public Outcome simulate(Cluster cluster, CollectiveSpec spec, Context context) {
        if (spec.library() == CollectiveSpec.Library.NCCL) {
            return withNccl(cluster, spec.on(cluster));
        }
        Plan plan = Plan.of(cluster, spec).withBuffers();
        Timing timing = plan.time(context::checkpoint, null);
        Outcome.Builder outcome = Outcome.builder().metric(TIME, timing.time()).metric(MEAN_TIME, timing.meanTime());
        addBandwidths(outcome, spec, timing.time());
        new Explanation(plan, timing).addTo(outcome);
        return outcome.artifact(Artifact.onDemand("trace.json", () -> trace(plan, context)))
                .build();
    }

    private static NcclCollective nccl(Cluster cluster, CollectiveSpec spec) {
        double totalBytes = spec.operation().totalBytes(spec.size(), spec.ranks());
        return new NcclCollective(
                cluster, spec.operation(), spec.nodes(), spec.perNode(), totalBytes, spec.algorithm(), spec.protocol());
    }

    private static Outcome withNccl(Cluster cluster, CollectiveSpec spec) {
        Outcome.Builder outcome = Outcome.builder();
        double time = nccl(cluster, spec).time(spec.repetitions(), outcome);
        addBandwidths(outcome.metric(TIME, time).metric(MEAN_TIME, time), spec, time);
        if (spec.path() != CopyPath.AUTO) {
            outcome.warning(
                    "path had no effect: nccl follows the machine's server.peerAccess and server.gpuDirectRdma");
        }
        if (spec.fidelity() != Fidelity.AUTO || spec.segmentBytes() != null) {
            outcome.warning("fidelity and segmentBytes had no effect: nccl is costed as a pipeline of its own chunks");
        }
        return outcome.build();
    }

    private static void addBandwidths(Outcome.Builder outcome, CollectiveSpec spec, double microseconds) {
        Operation operation = spec.operation();
        if (operation == Operation.BARRIER || microseconds == 0) {
            return;
        }
        double sends = (double) spec.repetitions() * (operation == Operation.STREAM ? Operation.WINDOW : 1);
        double gigabytesPerSecond = sends * operation.totalBytes(spec.size(), spec.ranks()) / microseconds / 1e3;
        outcome.metric(ALGORITHM_BANDWIDTH, gigabytesPerSecond)
                .metric(BUS_BANDWIDTH, gigabytesPerSecond * operation.busFactor(spec.ranks()));
        if (operation == Operation.STREAM) {
            outcome.metric(BANDWIDTH, gigabytesPerSecond);
        }
    }

    private static byte[] trace(Plan plan, Context context) {
        ChromeTrace trace = new ChromeTrace();
        plan.time(context::checkpoint, trace);
        return trace.toJson();
    }
}
