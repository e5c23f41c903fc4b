package dev.dryrack.cluster.mpi;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.collective.Algorithms;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.collective.ProblemSize;
import dev.dryrack.cluster.collective.Schedule;
import dev.dryrack.cluster.fabric.Breakdown;
import dev.dryrack.cluster.fabric.Cause;
import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Loads;
import dev.dryrack.cluster.fabric.Timing;
import dev.dryrack.cluster.hardware.Mpi;
import dev.dryrack.cluster.hardware.OffloadUnit;
import dev.dryrack.cluster.offload.CoreTree;
import dev.dryrack.cluster.offload.OffloadedReduction;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An MPI collective on some communicators of a fabric, with its algorithm chosen. Making one takes microseconds. */
public final class CollectivePlan {
    private static final double DEFAULT_SEGMENT_BYTES = 64 << 10;
    private static final int MAX_SEGMENTS = 1 << 24;

    private final CollectiveCall call;
    private final AlgorithmChoice choice;
    private final Run run;

    /**
     * @param groups of equal size, which all make the call at once
     * @param alone whether nothing else runs meanwhile
     * @throws InvalidInputException if the machine cannot run it
     */
    public CollectivePlan(
            Fabric fabric, CollectiveCall call, List<Communicator> groups, int repetitions, boolean alone) {
        this.call = call;
        int ranks = groups.get(0).size();
        if (call.operation().isBetweenTwoRanks() && ranks < 2) {
            throw new InvalidInputException(
                    "/spec/nodes", call.operation() + " needs two ranks: 2 nodes, or 1 node with ranksPerNode 2");
        }
        choice = AlgorithmChoice.of(fabric.cluster(), call, ranks);
        int perNode = groups.get(0).membersPerNode(fabric);
        double segmentBytes = call.segmentBytes() == null
                ? DEFAULT_SEGMENT_BYTES
                : (double) call.segmentBytes().bytes();
        Schedule schedule = schedule(fabric, new ProblemSize(ranks / perNode, perNode, call.bytes(), segmentBytes));
        double workingSet = call.workingSet(ranks, fabric.ranksPerNode());
        Transport transport =
                Transport.of(fabric, call.memory(), call.path(), workingSet, !alone || schedule.fan() > 1);
        run = new Run(schedule, groups, repetitions, transport);
    }

    private Schedule schedule(Fabric fabric, ProblemSize problem) {
        if (choice.isOffload()) {
            if (unit(fabric).tree() == OffloadUnit.Tree.SWITCHES
                    && fabric.wiring().switchLevels().isEmpty()) {
                throw new InvalidInputException(
                        "/overrides/offload/tree", "a torus has no switches. Choose from: binomial, star, linear");
            }
            return Algorithms.withinNodes(call.operation(), problem);
        }
        Algorithms.Algorithm algorithm =
                Algorithms.find(call.operation(), choice.algorithm()).orElseThrow();
        if (algorithm.isPipelined() && problem.segments() > MAX_SEGMENTS) {
            throw new InvalidInputException(
                    "/spec/segmentBytes",
                    "expected segments large enough to make at most " + MAX_SEGMENTS + " of them");
        }
        return algorithm.schedule(problem);
    }

    private static OffloadUnit unit(Fabric fabric) {
        return requireNonNull(fabric.cluster().offload());
    }

    CollectiveCall call() {
        return call;
    }

    AlgorithmChoice choice() {
        return choice;
    }

    /** The part that software does: for an offloaded collective, only that within the nodes. */
    public Run run() {
        return run;
    }

    public boolean isOffloaded() {
        return choice.isOffload();
    }

    /** Entering and leaving the library, once. */
    public double callOverhead() {
        Mpi mpi = run.fabric().cluster().mpi();
        return mpi == null || choice.isOffload() || call.operation().isBetweenTwoRanks()
                ? 0
                : mpi.callOverhead().microseconds();
    }

    /** In the units of {@link Work}. */
    public double work(double flowShare) {
        double offloaded = choice.isOffload()
                ? (double) run.schedule().nodes()
                        * run.groups().size()
                        * (run.fabric().routeCost()
                                + unit(run.fabric()).chunkSizes().size())
                : 0;
        return 100 + offloaded + (flowShare > 0 ? run.flowWorkAlone() : 0) + (flowShare < 1 ? run.roundsWork() : 0);
    }

    /**
     * Times it alone, and with no noise.
     *
     * @param flowShare see {@link Fidelity#flowShare}
     */
    public Timing time(double flowShare, Runnable checkpoint, @Nullable ChromeTrace trace) {
        Timing timing =
                choice.isOffload() ? offloaded(flowShare, checkpoint, trace) : run.time(flowShare, checkpoint, trace);
        return timing.plus(Cause.SOFTWARE, callOverhead() * run.repetitions());
    }

    /** A node's ranks combine their data in software, and one of them hands the result to the unit. */
    private Timing offloaded(double flowShare, Runnable checkpoint, @Nullable ChromeTrace trace) {
        Fabric fabric = run.fabric();
        boolean toAll = call.operation() != Operation.REDUCE;
        int perNode = run.schedule().ranksPerNode();
        OffloadedReduction.Job job = new OffloadedReduction.Job(call.bytes(), toAll, run.repetitions());
        Timing within = run.time(flowShare, checkpoint, null);
        Timing slowest = null;
        Loads loads = new Loads(fabric).add(within.loads(), 1);
        for (Communicator group : run.groups()) {
            checkpoint.run();
            int[] nodes = IntStream.range(0, run.schedule().nodes())
                    .map(i -> fabric.nodeOf(group.rank(i * perNode)))
                    .toArray();
            Timing between = OffloadedReduction.time(
                    unit(fabric), new CoreTree(unit(fabric).tree(), fabric, nodes, 0), job, trace);
            loads.add(between.loads(), 1);
            slowest = slowest == null || between.time() > slowest.time() ? between : slowest;
        }
        Timing timing = new Timing(
                new Breakdown()
                        .add(within.path(), 1)
                        .add(requireNonNull(slowest).path(), 1),
                within.meanTime() + slowest.meanTime() / (toAll ? 1 : perNode),
                loads,
                within.notes());
        // Several groups' trees may share links.
        return timing.plus(Cause.CONTENTION, Math.max(0, loads.busyTime() - timing.time()));
    }
}
