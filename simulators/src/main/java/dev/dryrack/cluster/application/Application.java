package dev.dryrack.cluster.application;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.Gpu;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The job kind {@code application}. */
public final class Application implements Simulator<Cluster, ApplicationSpec> {
    public static final Metric TIME = Metric.time("time", "One step, or one search.");
    public static final Metric COMMUNICATION_TIME =
            Metric.time("communicationTime", "All its exchanges, whether or not computing hides them.");
    public static final Metric EXPOSED_TIME =
            Metric.time("exposedCommunicationTime", "The part of the exchanges that the accelerators wait for.");
    public static final Metric LOAD_TIME =
            Metric.time("loadTime", "The hosts handing the problem to the accelerators, once. It is no part of time.");

    private record Timed(
            String name,
            double computingMicroseconds,
            double overlappedMicroseconds,
            double exchangeMicroseconds,
            String path,
            String limit) {
        double exposed() {
            return Math.max(0, exchangeMicroseconds - overlappedMicroseconds);
        }

        double computing() {
            return computingMicroseconds + overlappedMicroseconds;
        }
    }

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
    public MachineType<Cluster> machineType() {
        return Cluster.TYPE;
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
    public Work estimate(Cluster cluster, ApplicationSpec spec, InputFiles files) {
        Exchanges exchanges = new Exchanges(cluster, spec);
        double units = spec.skeleton().phases().stream()
                .map(Skeleton.Phase::exchange)
                .distinct()
                .mapToDouble(exchanges::work)
                .sum();
        return new Work(
                1000 + units, () -> "the exchanges of " + spec.nodes() + " nodes; use fewer, or a smaller size");
    }

    @Override
    public Outcome simulate(Cluster cluster, ApplicationSpec spec, Context context) {
        Skeleton skeleton = spec.skeleton();
        Gpu gpu = cluster.requireServer().gpu();
        Exchanges exchanges = new Exchanges(cluster, spec);
        List<Timed> phases = new ArrayList<>();
        for (Skeleton.Phase phase : skeleton.phases()) {
            Exchanges.Cost cost = exchanges.cost(phase.exchange(), context);
            double first = phase.first().time(gpu, spec.workFactor());
            double meanwhile = phase.meanwhile().time(gpu, spec.workFactor());
            phases.add(new Timed(phase.name(), first, meanwhile, cost.time(), cost.path(), cost.limit()));
        }
        double computing = phases.stream().mapToDouble(Timed::computing).sum();
        double exposed = phases.stream().mapToDouble(Timed::exposed).sum();
        double communication =
                phases.stream().mapToDouble(Timed::exchangeMicroseconds).sum();
        double time = computing + exposed;
        Outcome.Builder outcome = Outcome.builder()
                .metric(TIME, time)
                .metric(COMMUNICATION_TIME, communication)
                .metric(EXPOSED_TIME, exposed)
                .metric(skeleton.rate(), skeleton.perMicrosecond() / time)
                .share("computing", computing)
                .share("waiting for exchanges", exposed)
                .bound("the computing alone", computing, time)
                .detail("phases", phases)
                .artifact(Artifact.onDemand("trace.json", () -> trace(phases)));
        try {
            outcome.metric(LOAD_TIME, exchanges.load(skeleton.inputBytes(), context));
        } catch (InvalidInputException noHost) {
            outcome.warning(
                    "there is no loadTime, since " + noHost.violations().get(0).detail());
        }
        if (exposed > computing) {
            Timed worst = Collections.max(phases, Comparator.comparingDouble(Timed::exposed));
            outcome.bottleneck("communication in " + worst.name() + ", held by " + worst.limit());
        } else {
            String hiding = communication > 0 && exposed == 0 ? ", which hides all the communication" : "";
            outcome.bottleneck("computing" + hiding).decidedBy("/server/gpu/memoryBandwidth");
        }
        if (!spec.overlap() && spec.application() != ApplicationSpec.Name.SPIN_GLASS) {
            outcome.warning("overlap had no effect: only spin-glass computes while it communicates");
        }
        return outcome.build();
    }

    private static byte[] trace(List<Timed> phases) {
        ChromeTrace trace = new ChromeTrace();
        double now = 0;
        for (Timed phase : phases) {
            double exchangeStart = now + phase.computingMicroseconds();
            if (phase.computing() > 0) {
                trace.span("each node", "accelerator", phase.name(), now, now + phase.computing());
            }
            if (phase.exchangeMicroseconds() > 0) {
                trace.span(
                        "each node",
                        "network",
                        phase.name(),
                        exchangeStart,
                        exchangeStart + phase.exchangeMicroseconds());
            }
            now += phase.computing() + phase.exposed();
        }
        return trace.toJson();
    }
}
