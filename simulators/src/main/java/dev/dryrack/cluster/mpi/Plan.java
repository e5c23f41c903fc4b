package dev.dryrack.cluster.mpi;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.collective.Algorithms;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.cluster.collective.Problem;
import dev.dryrack.cluster.collective.Schedule;
import dev.dryrack.cluster.fidelity.Breakdown;
import dev.dryrack.cluster.fidelity.Cause;
import dev.dryrack.cluster.fidelity.Costs;
import dev.dryrack.cluster.fidelity.FlowFidelity;
import dev.dryrack.cluster.fidelity.RoundsFidelity;
import dev.dryrack.cluster.fidelity.Run;
import dev.dryrack.cluster.fidelity.Timing;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.hardware.OffloadUnit;
import dev.dryrack.cluster.offload.OffloadedReduction;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.kind.Work;
import dev.dryrack.network.Wiring;
import dev.dryrack.schema.InvalidInputException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A spec that has been checked against its machine, with every choice made. Making one takes microseconds.
 *
 * @param run the part that software does: for an offloaded collective, only that within the nodes
 * @param fidelity never {@code AUTO}
 * @param device null if the buffers are in host memory
 */
record Plan(
        Cluster cluster,
        CollectiveSpec spec,
        Choice choice,
        Run run,
        Fidelity fidelity,
        @Nullable DeviceBuffers device) {
    private static final double DEFAULT_SEGMENT_BYTES = 64 << 10;
    private static final int MAX_SEGMENTS = 1 << 24;

    /** What {@code auto} lets flow fidelity cost: some tens of milliseconds. */
    private static final double QUICK_FLOW = 1 << 17;

    /** Each takes about 400 bytes at flow fidelity. */
    private static final long MAX_MESSAGES_AT_ONCE = 1 << 20;

    static Plan of(Cluster cluster, CollectiveSpec spec) {
        requireRoom(cluster, spec);
        Wiring wiring = cluster.network().topology().wire(spec.nodes());
        Choice choice = Choice.of(cluster, spec);
        if (DeviceBuffers.apply(cluster, spec)) {
            DeviceBuffers.requirePaths(cluster, spec);
        }
        Run run = new Run(
                schedule(cluster, spec, choice, wiring),
                spec.repetitions(),
                wiring,
                Costs.of(cluster, workingSet(spec)));
        return new Plan(cluster, spec, choice, run, fidelity(cluster, spec, run), null);
    }

    /** With the costs of device buffers, if it has them. Finding those takes a simulation, which an estimate skips. */
    Plan withBuffers() {
        if (!DeviceBuffers.apply(cluster, spec)) {
            return this;
        }
        DeviceBuffers buffers = DeviceBuffers.of(cluster, spec);
        Costs costs = buffers.costs(run.costs(), cluster.requireServer());
        return new Plan(
                cluster,
                spec,
                choice,
                new Run(run.schedule(), run.repetitions(), run.wiring(), costs),
                fidelity,
                buffers);
    }

    private static void requireRoom(Cluster cluster, CollectiveSpec spec) {
        if (cluster.node() != null && spec.perNode() > cluster.node().cores()) {
            throw new InvalidInputException(
                    "/spec/ranksPerNode",
                    "a node of this machine runs 1 to " + cluster.node().cores() + " ranks, not " + spec.perNode()
                            + "; ask for fewer, or override node.cores");
        }
        if (spec.operation().isBetweenTwoRanks() && spec.ranks() < 2) {
            throw new InvalidInputException(
                    "/spec/nodes", spec.operation() + " needs two ranks: 2 nodes, or 1 node with ranksPerNode 2");
        }
    }

    private static Schedule schedule(Cluster cluster, CollectiveSpec spec, Choice choice, Wiring wiring) {
        double segmentBytes = spec.segmentBytes() == null
                ? DEFAULT_SEGMENT_BYTES
                : (double) spec.segmentBytes().bytes();
        Problem problem = new Problem(spec.nodes(), spec.perNode(), spec.size(), segmentBytes);
        if (choice.isOffload()) {
            if (requireNonNull(cluster.offload()).tree() == OffloadUnit.Tree.SWITCHES
                    && wiring.switchLevels().isEmpty()) {
                throw new InvalidInputException(
                        "/overrides/offload/tree", "a torus has no switches. Choose from: binomial, star, linear");
            }
            return Algorithms.withinNodes(spec.operation(), problem);
        }
        Algorithms.Algorithm algorithm =
                Algorithms.find(spec.operation(), choice.algorithm()).orElseThrow();
        if (algorithm.isPipelined() && problem.segments() > MAX_SEGMENTS) {
            throw new InvalidInputException(
                    "/spec/segmentBytes",
                    "expected segments large enough to make at most " + MAX_SEGMENTS + " of them");
        }
        return algorithm.schedule(problem);
    }

    /** The room that the buffers of the fullest node take. */
    private static double workingSet(CollectiveSpec spec) {
        double total = spec.operation().totalBytes(spec.size(), spec.ranks());
        return switch (spec.operation()) {
            case GATHER, SCATTER, PINGPONG, STREAM -> 2 * total;
            case ALLGATHER, REDUCE_SCATTER, BCAST -> spec.perNode() * total;
            default -> 2 * spec.perNode() * total;
        };
    }

    private static Fidelity fidelity(Cluster cluster, CollectiveSpec spec, Run run) {
        Schedule schedule = run.schedule();
        if (spec.fidelity() == Fidelity.AUTO) {
            // When a message ends, all that shared a link with it may get new rates.
            double sharers = (double) spec.perNode()
                    * schedule.fan()
                    * Math.max(1, run.wiring().diameter() / 4.0);
            boolean quick = run.messages() * sharers + setUp(run) <= QUICK_FLOW;
            return quick && !cluster.preferRounds() ? Fidelity.FLOW : Fidelity.ROUNDS;
        }
        if (spec.fidelity() == Fidelity.FLOW && schedule.messagesAtOnce() > MAX_MESSAGES_AT_ONCE) {
            throw new InvalidInputException(
                    "/spec/fidelity",
                    "flow fidelity follows at most " + MAX_MESSAGES_AT_ONCE
                            + " ranks or messages at once, and this has " + schedule.messagesAtOnce() + "; use rounds");
        }
        return spec.fidelity();
    }

    private static double setUp(Run run) {
        return run.schedule().ranks() + run.wiring().links() / 8.0;
    }

    Work work() {
        double perRoute = Math.max(1, run.wiring().diameter() / 16.0);
        double offloaded = choice.isOffload() ? 3 * spec.nodes() * perRoute : 0;
        if (fidelity == Fidelity.FLOW) {
            // Messages that share a port cost more, up to where the engine stops re-rating all for each.
            double sharers = spec.perNode() == 1
                    ? 1
                    : (double) spec.perNode() * run.schedule().fan();
            return new Work(
                    Math.max(run.messages() * Math.min(16, sharers), setUp(run)) + offloaded,
                    () -> String.format(
                            Locale.ROOT,
                            "%,.0f messages at flow fidelity; use rounds, or fewer ranks",
                            run.messages()));
        }
        double routes = RoundsFidelity.routes(run.schedule());
        return new Work(
                (routes * perRoute + setUp(run)) / 3 + offloaded,
                () -> String.format(
                        Locale.ROOT,
                        "%,.0f routes of up to %d links at rounds fidelity; use fewer nodes",
                        routes,
                        run.wiring().diameter()));
    }

    Timing time(Runnable checkpoint, @Nullable ChromeTrace trace) {
        Timing timing = choice.isOffload() ? offloaded(checkpoint, trace) : inSoftware(checkpoint, trace);
        if (cluster.mpi() != null && !choice.isOffload() && !spec.operation().isBetweenTwoRanks()) {
            timing = timing.plus(Cause.SOFTWARE, cluster.mpi().callOverhead().microseconds() * spec.repetitions());
        }
        if (cluster.noise() != null) {
            int ranks = spec.operation().isBetweenTwoRanks() ? 2 : spec.ranks();
            double once = cluster.noise().delay(ranks, run.schedule().steps(), timing.time() / spec.repetitions());
            timing = timing.plus(Cause.NOISE, once * spec.repetitions());
        }
        return spec.operation().isBetweenTwoRanks()
                ? new Timing(timing.path(), timing.time(), timing.busiest(), timing.notes())
                : timing;
    }

    private Timing inSoftware(Runnable checkpoint, @Nullable ChromeTrace trace) {
        return fidelity == Fidelity.FLOW
                ? FlowFidelity.time(run, checkpoint, trace)
                : RoundsFidelity.time(run, checkpoint, trace);
    }

    /** A node's ranks combine their data in software, and one of them hands the result to the unit. */
    private Timing offloaded(Runnable checkpoint, @Nullable ChromeTrace trace) {
        boolean toAll = spec.operation() != Operation.REDUCE;
        Timing between = OffloadedReduction.time(
                requireNonNull(cluster.offload()),
                cluster.network(),
                run.wiring(),
                new OffloadedReduction.Job(spec.nodes(), spec.size(), toAll, spec.repetitions()),
                trace);
        if (spec.perNode() == 1) {
            return between;
        }
        Timing within = inSoftware(checkpoint, null);
        return new Timing(
                new Breakdown().add(within.path(), 1).add(between.path(), 1),
                within.meanTime() + between.meanTime() / (toAll ? 1 : spec.perNode()),
                between.busiest(),
                within.notes());
    }
}
