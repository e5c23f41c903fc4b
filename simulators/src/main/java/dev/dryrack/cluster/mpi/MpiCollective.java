package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.fabric.Cause;
import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Placement;
import dev.dryrack.cluster.fabric.Timing;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Noise;
import dev.dryrack.cluster.nccl.NcclCall;
import dev.dryrack.cluster.nccl.NcclCommunicator;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Launchable;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.kind.Work;
import dev.dryrack.kind.Workload;
import dev.dryrack.machine.MachineType;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The job kind {@code mpi-collective}. */
public final class MpiCollective implements Simulator<Cluster, CollectiveSpec>, Launchable<CollectiveSpec> {
    public static final Metric TIME = Metric.time("time", "Until the slowest rank is done.");
    public static final Metric MEAN_TIME = Metric.time("meanTime", "The mean over ranks, which is what OSU prints.");
    public static final Metric ALGORITHM_BANDWIDTH =
            Metric.bandwidth("algorithmBandwidth", "The total size over the time, as in nccl-tests.");
    public static final Metric BUS_BANDWIDTH = Metric.bandwidth(
            "busBandwidth", "The algorithm bandwidth as the rate of one rank's link, as in nccl-tests.");
    public static final Metric BANDWIDTH =
            Metric.bandwidth("bandwidth", "The rate of all of a test's streams, as in osu_bw.");

    /** The most that {@code auto} lets flow fidelity cost: some tens of milliseconds. */
    private static final double AFFORDABLE_FLOW = 1 << 20;

    /** Symmetry can make a point cheap at any size, but its timeline follows every message. */
    private static final long MAX_FLOW_MESSAGES = 1L << 36;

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
    public Optional<Class<? extends Record>> detailsType() {
        return Optional.of(CollectiveDetails.class);
    }

    @Override
    public MachineType<Cluster> machineType() {
        return Cluster.TYPE;
    }

    @Override
    public List<String> taskFields() {
        return List.of("operation");
    }

    @Override
    public List<Metric> metrics() {
        return List.of(TIME, MEAN_TIME, ALGORITHM_BANDWIDTH, BUS_BANDWIDTH, BANDWIDTH);
    }

    @Override
    public Work estimate(Cluster cluster, CollectiveSpec spec, InputFiles files) {
        Fabric fabric = spec.on(cluster);
        if (spec.library() == Library.NCCL) {
            return NcclCommunicator.alone(fabric).work(spec.operation(), spec.algorithm(), spec.protocol());
        }
        CollectivePlan plan = plan(fabric, spec);
        double flowShare = flowShare(plan, spec);
        if (flowShare == 1 && plan.run().messages() > MAX_FLOW_MESSAGES) {
            throw new InvalidInputException(
                    "/spec/fidelity",
                    String.format(
                            Locale.ROOT,
                            "flow fidelity follows at most %,d messages, and this has %,.0f; use rounds",
                            MAX_FLOW_MESSAGES,
                            plan.run().messages()));
        }
        return new Work(
                plan.work(flowShare),
                () -> flowShare == 1
                        ? String.format(
                                Locale.ROOT,
                                "%,.0f messages at flow fidelity; use rounds, or fewer ranks",
                                plan.run().messages())
                        : String.format(
                                Locale.ROOT,
                                "%,d ranks on routes of up to %d links; use fewer nodes",
                                fabric.ranks(),
                                fabric.wiring().diameter()));
    }

    @Override
    public Outcome simulate(Cluster cluster, CollectiveSpec spec, Context context) {
        Fabric fabric = spec.on(cluster);
        double totalBytes = spec.call(fabric.ranks()).totalBytes(fabric.ranks());
        Outcome.Builder outcome = Outcome.builder();
        if (spec.library() == Library.NCCL) {
            NcclCall call = NcclCommunicator.alone(fabric)
                    .call(spec.operation(), totalBytes, spec.algorithm(), spec.protocol());
            NcclReport report = new NcclReport(spec, fabric, call);
            addMetrics(outcome, spec, fabric.ranks(), report.time(), report.time());
            report.addTo(outcome.artifact(Artifact.onDemand("trace.json", report::trace)));
        } else {
            CollectivePlan plan = plan(fabric, spec);
            double flowShare = flowShare(plan, spec);
            Timing timing = withNoise(plan, plan.time(flowShare, context::checkpoint, null));
            addMetrics(
                    outcome,
                    spec,
                    fabric.ranks(),
                    timing.time(),
                    spec.operation().isBetweenTwoRanks() ? timing.time() : timing.meanTime());
            new CollectiveReport(spec, plan, timing).addTo(outcome, flowShare);
            outcome.artifact(Artifact.onDemand("trace.json", () -> trace(plan, flowShare, context)));
        }
        if (spec.library() == Library.NCCL || spec.memory() == BufferLocation.DEVICE) {
            cluster.requireServer().gpu().shortfall(totalBytes).ifPresent(outcome::warning);
        }
        Placement.of(spec.placement(), spec.seed(), spec.pool()).idleFields().ifPresent(outcome::warning);
        return outcome.build();
    }

    @Override
    public Workload workload(CollectiveSpec spec, @Nullable Cluster cluster) {
        return spec.workload(Workload.nameOf(this, spec), cluster == null ? null : cluster.server());
    }

    @Override
    public List<String> methodFields() {
        return List.of("fidelity", "target");
    }

    @Override
    public Launch launch(CollectiveSpec spec) {
        return new RealRun(spec).launch();
    }

    @Override
    public Outcome measure(CollectiveSpec spec, Function<Launch, Report> launcher) {
        return new RealRun(spec).outcome(launcher.apply(launch(spec)));
    }

    static CollectivePlan plan(Fabric fabric, CollectiveSpec spec) {
        List<Communicator> world = List.of(Communicator.world(fabric.ranks()));
        return new CollectivePlan(fabric, spec.call(fabric.ranks()), world, spec.repetitions(), true);
    }

    private static double flowShare(CollectivePlan plan, CollectiveSpec spec) {
        Run run = plan.run();
        return spec.fidelity()
                .flowShare(
                        run.fabric().cluster(),
                        run.flowWork(),
                        AFFORDABLE_FLOW,
                        run.schedule().messagesAtOnce());
    }

    private static Timing withNoise(CollectivePlan plan, Timing timing) {
        Run run = plan.run();
        Noise noise = run.fabric().cluster().noise();
        if (noise == null) {
            return timing;
        }
        int ranks = plan.call().operation().isBetweenTwoRanks() ? 2 : run.ranks();
        return timing.plus(
                Cause.NOISE,
                run.repetitions() * noise.delay(ranks, run.schedule().steps(), timing.time() / run.repetitions()));
    }

    static void addMetrics(Outcome.Builder outcome, CollectiveSpec spec, int ranks, double time, double meanTime) {
        outcome.metric(TIME, time).metric(MEAN_TIME, meanTime);
        Operation operation = spec.operation();
        if (operation == Operation.BARRIER || time == 0) {
            return;
        }
        double sends = (double) spec.repetitions() * operation.sends(ranks);
        double gigabytesPerSecond = sends * spec.call(ranks).totalBytes(ranks) / time / 1e3;
        outcome.metric(ALGORITHM_BANDWIDTH, gigabytesPerSecond)
                .metric(BUS_BANDWIDTH, gigabytesPerSecond * operation.busFactor(ranks));
        if (operation.isStream()) {
            outcome.metric(BANDWIDTH, gigabytesPerSecond);
        }
    }

    private static byte[] trace(CollectivePlan plan, double flowShare, Context context) {
        ChromeTrace trace = new ChromeTrace();
        plan.time(Math.rint(flowShare), context::checkpoint, trace);
        return trace.toJson();
    }
}
