package dev.dryrack.cluster.application;

import dev.dryrack.cluster.copy.ChunkedCopy;
import dev.dryrack.cluster.copy.CopyPath;
import dev.dryrack.cluster.copy.Endpoint;
import dev.dryrack.cluster.copy.Router;
import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Placement;
import dev.dryrack.cluster.fabric.Transfers;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Gpu;
import dev.dryrack.cluster.mpi.BufferLocation;
import dev.dryrack.cluster.mpi.CollectiveCall;
import dev.dryrack.cluster.mpi.Fidelity;
import dev.dryrack.cluster.mpi.Library;
import dev.dryrack.cluster.program.Communication;
import dev.dryrack.cluster.program.RankProfile;
import dev.dryrack.cluster.program.SpmdProgram;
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
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The job kind {@code application}. */
public final class Application implements Simulator<Cluster, ApplicationSpec> {
    public static final Metric TIME = Metric.time("time", "One step, or one search.");
    public static final Metric COMMUNICATION_TIME =
            Metric.time("communicationTime", "All its exchanges, whether or not computing hides them.");
    public static final Metric EXPOSED_TIME =
            Metric.time("exposedCommunicationTime", "The part of the exchanges that the accelerators wait for.");
    public static final Metric LOAD_TIME =
            Metric.time("loadTime", "The hosts handing the problem to the accelerators, once. It is no part of time.");

    @Doc("How an application's step went.")
    record ApplicationDetails(List<PhaseTime> phases) {}

    @Doc("A kernel and the exchange after it, on the slowest node.")
    record PhaseTime(
            String name,
            double computingMicroseconds,

            @Doc("A second kernel, which runs during the exchange.")
            double overlappedMicroseconds,

            double exchangeMicroseconds,
            @Doc("peer, staged or none.") String path,
            @Doc("What holds the exchange back.") String limit) {}

    /** Each stage is a kernel, its exchange, and the kernel that runs meanwhile. */
    private static final int STEPS_PER_STAGE = 3;

    @Override
    public String name() {
        return "application";
    }

    @Override
    public String description() {
        return "Times a skeleton of an application's computing and communication on accelerators.";
    }

    @Override
    public Class<ApplicationSpec> specType() {
        return ApplicationSpec.class;
    }

    @Override
    public Optional<Class<? extends Record>> detailsType() {
        return Optional.of(ApplicationDetails.class);
    }

    @Override
    public MachineType<Cluster> machineType() {
        return Cluster.TYPE;
    }

    @Override
    public List<String> taskFields() {
        return List.of("application");
    }

    @Override
    public List<Metric> metrics() {
        return List.of(
                TIME,
                COMMUNICATION_TIME,
                EXPOSED_TIME,
                LOAD_TIME,
                SpinGlass.RATE,
                BreadthFirstSearch.RATE,
                MolecularDynamics.RATE);
    }

    @Override
    public Workload workload(ApplicationSpec spec, @Nullable Cluster cluster) {
        return Workload.onNodes(Workload.Activity.OTHER, Workload.nameOf(this, spec), spec.nodes(), 1, true);
    }

    @Override
    public Work estimate(Cluster cluster, ApplicationSpec spec, InputFiles files) {
        Fabric fabric = fabric(cluster, spec);
        double units = new SpmdProgram(fabric, steps(fabric, spec), 1, Fidelity.AUTO)
                .work()
                .units();
        return new Work(units, () -> "the exchanges of " + spec.nodes() + " nodes; use fewer, or a smaller size");
    }

    @Override
    public Outcome simulate(Cluster cluster, ApplicationSpec spec, Context context) {
        Skeleton skeleton = spec.skeleton();
        Fabric fabric = fabric(cluster, spec);
        List<SpmdProgram.Step> steps = steps(fabric, spec);
        SpmdProgram program = new SpmdProgram(fabric, steps, 1, Fidelity.AUTO);
        RankProfile profile = program.time(context::checkpoint);

        List<PhaseTime> phases = new ArrayList<>();
        for (int first = 0; first < steps.size(); first += STEPS_PER_STAGE) {
            SpmdProgram.Step exchange = steps.get(first + 1);
            Optional<Communication> communication = Optional.ofNullable(exchange.communication());
            phases.add(new PhaseTime(
                    exchange.name(),
                    steps.get(first).computeTime(),
                    steps.get(first + 2).computeTime(),
                    profile.byLabel().getOrDefault(exchange.name(), 0.0),
                    communication.flatMap(Communication::path).map(Names::of).orElse("none"),
                    communication
                            .map(one -> program.alone(one, context::checkpoint).limit())
                            .orElse("")));
        }

        double computing = profile.computeTime();
        Outcome.Builder outcome = Outcome.builder()
                .metric(TIME, profile.time())
                .metric(COMMUNICATION_TIME, profile.communicationTime())
                .metric(EXPOSED_TIME, profile.exposedTime())
                .metric(skeleton.rate(), skeleton.perMicrosecond() / profile.time())
                .share("computing", computing)
                .share("waiting for exchanges", profile.exposedTime())
                .bound("the computing alone", computing, profile.time())
                .details(new ApplicationDetails(phases))
                .artifact(Artifact.onDemand("trace.json", () -> program.trace(context::checkpoint)));
        try {
            outcome.metric(LOAD_TIME, loadTime(fabric, skeleton.inputBytes(), context));
        } catch (InvalidInputException noHost) {
            outcome.warning(
                    "there is no loadTime, since " + noHost.violations().get(0).detail());
        }
        if (profile.exposedTime() > computing) {
            PhaseTime worst = Collections.max(
                    phases,
                    Comparator.comparingDouble(phase -> profile.exposed().getOrDefault(phase.name(), 0.0)));
            outcome.bottleneck("communication in " + worst.name() + ", held by " + worst.limit());
        } else {
            boolean hidden = profile.communicationTime() > 0 && profile.exposedTime() == 0;
            outcome.bottleneck("computing" + (hidden ? ", which hides all the communication" : ""))
                    .decidedBy("/server/gpu/memoryBandwidth");
        }
        if (!spec.overlap() && spec.application() != ApplicationSpec.Name.SPIN_GLASS) {
            outcome.warning("overlap had no effect: only spin-glass computes while it communicates");
        }
        Placement.of(spec.placement(), spec.seed(), spec.pool()).idleFields().ifPresent(outcome::warning);
        return outcome.build();
    }

    private static Fabric fabric(Cluster cluster, ApplicationSpec spec) {
        return new Fabric(cluster, spec.nodes(), 1, Placement.of(spec.placement(), spec.seed(), spec.pool()));
    }

    private static List<SpmdProgram.Step> steps(Fabric fabric, ApplicationSpec spec) {
        Gpu gpu = fabric.cluster().requireServer().gpu();
        List<SpmdProgram.Step> steps = new ArrayList<>();
        for (Skeleton.Stage stage : spec.skeleton().stages()) {
            int first = steps.size();
            List<Integer> before = first == 0 ? List.of() : List.of(first - 2, first - 1);
            Communication exchange = fabric.nodes() == 1 ? null : communication(fabric, stage.exchange(), spec.path());
            steps.add(new SpmdProgram.Step(
                    "before " + stage.name(), before, stage.first().time(gpu, spec.workFactor()), null));
            steps.add(new SpmdProgram.Step(stage.name(), List.of(first), 0, exchange));
            steps.add(new SpmdProgram.Step(
                    "during " + stage.name(), List.of(first), stage.meanwhile().time(gpu, spec.workFactor()), null));
        }
        return steps;
    }

    private static @Nullable Communication communication(Fabric fabric, Skeleton.Traffic traffic, CopyPath path) {
        if (traffic instanceof Skeleton.Collective collective) {
            CollectiveCall call = CollectiveCall.of(
                    collective.operation(), collective.bytes(), Library.MPI, BufferLocation.DEVICE, path);
            return Communication.collective(fabric, call, List.of(Communicator.world(fabric.nodes())), 1);
        }
        Skeleton.Faces faces = (Skeleton.Faces) traffic;
        Map<Integer, Double> bytes = new HashMap<>();
        IntStream.range(0, Skeleton.AXES)
                .filter(axis -> faces.bytes().get(axis) > 0 && faces.grid().size(axis) > 1)
                .forEach(axis -> bytes.put(axis, faces.bytes().get(axis)));
        return bytes.isEmpty() ? null : Communication.halo(fabric, faces.grid(), bytes, BufferLocation.DEVICE, path);
    }

    /**
     * How long the hosts take to hand all accelerators this much each.
     *
     * @throws InvalidInputException if a node has no host
     */
    private static double loadTime(Fabric fabric, double bytes, Context context) {
        Transfers transfers = new Transfers(fabric, new Engine());
        Router router = new Router(fabric, CopyPath.AUTO);
        // Nodes with hosts of their own share nothing, so one stands for all.
        int nodes = fabric.cluster().requireServer().host() == null ? fabric.nodes() : 1;
        for (int node = 0; node < nodes; node++) {
            Endpoint host = new Endpoint(node, Endpoint.HOST);
            Endpoint gpu = new Endpoint(node, 0);
            ChunkedCopy.start(transfers, router.quickest(host, gpu, bytes).copy(), host, gpu, bytes, null);
        }
        return transfers.engine().run(context::checkpoint);
    }
}
