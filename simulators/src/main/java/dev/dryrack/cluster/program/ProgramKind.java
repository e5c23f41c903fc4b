package dev.dryrack.cluster.program;

import dev.dryrack.cluster.collective.Grid;
import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Loads;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.mpi.Fidelity;
import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.kind.Work;
import dev.dryrack.machine.MachineType;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Violation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The job kind {@code program}. */
public final class ProgramKind implements Simulator<Cluster, ProgramSpec> {
    public static final Metric TIME = Metric.time("time", "Until the slowest rank is done.");
    public static final Metric COMPUTE_TIME = Metric.time("computeTime", "While that rank computes.");
    public static final Metric COMMUNICATION_TIME = Metric.time(
            "communicationTime", "While any of its exchanges is under way, whether or not computing hides it.");
    public static final Metric EXPOSED_TIME =
            Metric.time("exposedTime", "The part of the communication that computing does not hide.");
    public static final List<Metric> METRICS = List.of(TIME, COMPUTE_TIME, COMMUNICATION_TIME, EXPOSED_TIME);

    /** The fields that a step shares with {@code mpi-collective}, whose errors point at them. */
    private static final Set<String> STEP_POINTERS = Set.of(
            "/spec/operation",
            "/spec/algorithm",
            "/spec/protocol",
            "/spec/library",
            "/spec/path",
            "/spec/segmentBytes");

    @Doc("How a program went.")
    record ProgramDetails(
            int ranks,

            @Doc("The fidelity that has the larger share in the result.")
            Fidelity fidelity,

            @Doc("Flow's share in the result, where auto weighed both fidelities.") @Nullable
            Double flowShare,

            List<StepTime> steps,
            @Nullable String busiestLink,

            @Doc("What that link needs for all iterations.") @Nullable
            Double busiestLinkMicroseconds) {}

    @Doc("A step on the slowest rank, over all iterations.")
    record StepTime(
            String name,
            double microseconds,

            @Doc("The part for which the rank computes nothing and waits for this step.")
            double exposedMicroseconds,

            @Doc("What holds its communication back when it is alone.") @Nullable
            String limit) {}

    @Override
    public String name() {
        return "program";
    }

    @Override
    public String description() {
        return "Times an application of your own, written as steps of computing, halos and collectives.";
    }

    @Override
    public Class<ProgramSpec> specType() {
        return ProgramSpec.class;
    }

    @Override
    public Optional<Class<? extends Record>> detailsType() {
        return Optional.of(ProgramDetails.class);
    }

    @Override
    public MachineType<Cluster> machineType() {
        return Cluster.TYPE;
    }

    @Override
    public List<Metric> metrics() {
        return METRICS;
    }

    @Override
    public int nodesUsed(Cluster cluster, ProgramSpec spec, Outcome outcome) {
        return spec.nodes();
    }

    @Override
    public Work estimate(Cluster cluster, ProgramSpec spec, InputFiles files) {
        Fabric fabric = spec.on(cluster);
        return new SpmdProgram(fabric, steps(fabric, spec), spec.iterations(), spec.fidelity()).work();
    }

    @Override
    public Outcome simulate(Cluster cluster, ProgramSpec spec, Context context) {
        Fabric fabric = spec.on(cluster);
        List<SpmdProgram.Step> steps = steps(fabric, spec);
        SpmdProgram program = new SpmdProgram(fabric, steps, spec.iterations(), spec.fidelity());
        RankProfile profile = program.time(context::checkpoint);
        Outcome.Builder outcome = outcome(profile);

        List<StepTime> times = new ArrayList<>();
        for (SpmdProgram.Step step : steps) {
            Communication.Folded alone =
                    step.communication() == null ? null : program.alone(step.communication(), context::checkpoint);
            double exposed = profile.exposed().getOrDefault(step.name(), 0.0);
            times.add(new StepTime(
                    step.name(),
                    profile.byLabel().getOrDefault(step.name(), 0.0),
                    exposed,
                    alone == null ? null : alone.limit()));
            if (alone != null
                    && exposed > 0
                    && exposed == Collections.max(profile.exposed().values())
                    && waitsForCommunication(profile)) {
                outcome.bottleneck(step.name() + ", held by " + alone.limit()).decidedBy(alone.pointer());
            }
        }
        Optional<Loads.Load> busiest = program.busiestLink(profile);
        double flowShare = program.flowShare();
        busiest.filter(load -> load.busyTime() > profile.computeTime())
                .ifPresent(load ->
                        outcome.bound("the busiest link, " + load.link().name(), load.busyTime(), profile.time()));
        spec.placed().idleFields().ifPresent(outcome::warning);
        return outcome.details(new ProgramDetails(
                        fabric.ranks(),
                        Fidelity.of(flowShare),
                        flowShare > 0 && flowShare < 1 ? flowShare : null,
                        times,
                        busiest.map(load -> load.link().name()).orElse(null),
                        busiest.map(Loads.Load::busyTime).orElse(null)))
                .artifact(Artifact.onDemand("trace.json", () -> program.trace(context::checkpoint)))
                .build();
    }

    /** The metrics, breakdown, bottleneck and bound of any program. */
    public static Outcome.Builder outcome(RankProfile profile) {
        Outcome.Builder outcome = Outcome.builder()
                .metric(TIME, profile.time())
                .metric(COMPUTE_TIME, profile.computeTime())
                .metric(COMMUNICATION_TIME, profile.communicationTime())
                .metric(EXPOSED_TIME, profile.exposedTime())
                .share("computing", profile.computeTime())
                .bound("the computing alone", profile.computeTime(), profile.time());
        profile.exposed().forEach(outcome::share);
        if (waitsForCommunication(profile)) {
            return outcome.bottleneck(Collections.max(profile.exposed().entrySet(), Map.Entry.comparingByValue())
                    .getKey());
        }
        boolean hidden = profile.communicationTime() > 0 && profile.exposedTime() == 0;
        return outcome.bottleneck("computing" + (hidden ? ", which hides all the communication" : ""));
    }

    /** Hidden communication counts too: a halo that outlasts the computing beside it sets the pace. */
    private static boolean waitsForCommunication(RankProfile profile) {
        return profile.exposedTime() > 0 && profile.communicationTime() > profile.computeTime();
    }

    private static List<SpmdProgram.Step> steps(Fabric fabric, ProgramSpec spec) {
        Grid grid = spec.gridOf(fabric.ranks());
        StepGraph graph = StepGraph.of(spec.steps());
        List<SpmdProgram.Step> steps = new ArrayList<>();
        for (ProgramStep step : spec.steps()) {
            int number = steps.size();
            double computeTime = step instanceof ProgramStep.ComputeStep compute
                    ? compute.time().microseconds()
                    : 0;
            try {
                steps.add(new SpmdProgram.Step(
                        graph.names().get(number),
                        graph.after().get(number),
                        computeTime,
                        communication(fabric, grid, step)));
            } catch (InvalidInputException e) {
                Violation first = e.violations().get(0);
                boolean ofStep = STEP_POINTERS.contains(first.pointer())
                        || first.pointer().startsWith("/spec/along");
                throw ofStep
                        ? new InvalidInputException(
                                first.pointer().replace("/spec", "/spec/steps/" + number), first.detail())
                        : e;
            }
        }
        return steps;
    }

    private static @Nullable Communication communication(Fabric fabric, Grid grid, ProgramStep step) {
        if (step instanceof ProgramStep.HaloStep halo) {
            Map<Integer, Double> bytes = new HashMap<>();
            axes(grid, halo.along())
                    .forEach(axis -> bytes.put(axis, (double) halo.bytes().bytes()));
            return Communication.halo(fabric, grid, bytes, halo.memory(), halo.path());
        }
        if (step instanceof ProgramStep.CollectiveStep collective) {
            Set<Integer> axes = axes(grid, collective.along());
            List<Communicator> groups = axes.size() == grid.dimensions()
                    ? List.of(Communicator.world(grid.ranks()))
                    : grid.groups(axes).stream().map(Communicator::of).toList();
            return Communication.collective(
                    fabric, collective.call(groups.get(0).size()), groups, collective.repetitions());
        }
        return null;
    }

    private static Set<Integer> axes(Grid grid, @Nullable List<Integer> along) {
        if (along != null && (along.isEmpty() || Collections.max(along) >= grid.dimensions())) {
            throw new InvalidInputException(
                    "/spec/along", "expected one or more dimensions of the grid, from 0 to " + (grid.dimensions() - 1));
        }
        return Set.copyOf(
                along == null ? IntStream.range(0, grid.dimensions()).boxed().toList() : along);
    }
}
