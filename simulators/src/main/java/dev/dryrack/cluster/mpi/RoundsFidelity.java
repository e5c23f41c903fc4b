package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Group;
import dev.dryrack.cluster.collective.Pattern;
import dev.dryrack.cluster.collective.Phase;
import dev.dryrack.cluster.fabric.Breakdown;
import dev.dryrack.cluster.fabric.Cause;
import dev.dryrack.cluster.fabric.Loads;
import dev.dryrack.cluster.fabric.Timing;
import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.network.Network;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Times a schedule step by step, with a clock for each rank and no events.
 *
 * <p>Steps with the same traffic are costed once. Where a phase has too many different ones, as an alltoall on
 * thousands of nodes has, it is cut into equal stretches and one step stands for each.
 */
final class RoundsFidelity {
    /** A phase is sampled once it would visit this many messages or ranks, which takes a few tens of milliseconds. */
    private static final long VISITS_PER_PHASE = 1 << 20;

    private static final int FEWEST_SAMPLES = 32;

    /** Its multiples fall evenly, and in step with no period that a topology has. */
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    /** Repetitions that overlap have found their pace by then. */
    private static final int TIMED_REPETITIONS = 3;

    private final Run run;
    private final Runnable checkpoint;
    private final RoundStep step;
    private final double[] clocks;
    private final Loads loads;
    private final List<String> notes = new ArrayList<>();
    private @Nullable ChromeTrace trace;
    private Breakdown path = new Breakdown();

    /** Of any message between nodes: no link of the network is busy sooner. */
    private double leastLatency = Double.POSITIVE_INFINITY;

    private RoundsFidelity(Run run, Runnable checkpoint, @Nullable ChromeTrace trace) {
        this.run = run;
        this.checkpoint = checkpoint;
        this.trace = trace;
        step = new RoundStep(run);
        clocks = new double[run.ranks()];
        loads = new Loads(run.fabric());
    }

    /**
     * @param checkpoint called between steps; it may throw to abandon the run
     * @param trace is given the steps of one repetition
     */
    static Timing time(Run run, Runnable checkpoint, @Nullable ChromeTrace trace) {
        return new RoundsFidelity(run, checkpoint, trace).run();
    }

    /** In the units of {@link Work}. */
    static double work(Run run) {
        double perRoute = run.transport() instanceof DeviceTransport
                ? 3
                : 0.8 / Math.sqrt(Math.min(8, run.fabric().ranksPerNode()));
        double work = 0;
        for (Phase phase : run.schedule().phases()) {
            Pattern pattern = phase.pattern();
            int alike = pattern.alike(pattern.rounds() / 2, run.schedule().membersPerNode(phase));
            double costed = Math.ceil((double) pattern.rounds() / Math.max(alike, stretch(run, phase)));
            double messages = (double) run.schedule().messages(phase)
                    / pattern.rounds()
                    * run.groups().size();
            work += costed * (messages * perRoute * run.fabric().routeCost(run.hops(phase)) + run.ranks() / 8.0);
        }
        return work * Math.min(TIMED_REPETITIONS, run.repetitions());
    }

    private static long visitsPerStep(Run run, Phase phase) {
        return Math.max(
                run.ranks(),
                run.schedule().messages(phase)
                        / phase.pattern().rounds()
                        * run.groups().size());
    }

    /** How many of the phase's steps one must stand for. */
    private static int stretch(Run run, Phase phase) {
        // A step with a wide window is itself a sample of many partners.
        int fewest = Math.max(4, FEWEST_SAMPLES / phase.pattern().fanOut());
        long visits = phase.pattern().fanOut() < FEWEST_SAMPLES ? VISITS_PER_PHASE : VISITS_PER_PHASE / 4;
        long affordable = Math.max(fewest, visits / visitsPerStep(run, phase));
        return (int) ((phase.pattern().rounds() - 1) / affordable + 1);
    }

    private Timing run() {
        int timed = Math.min(TIMED_REPETITIONS, run.repetitions());
        double pace = 0;
        for (int repetition = 0; repetition < timed; repetition++) {
            double[] before = timed > 1 ? clocks.clone() : clocks;
            loads.clear();
            notes.clear();
            run.schedule().phases().forEach(this::cost);
            pace = IntStream.range(0, clocks.length)
                    .mapToDouble(i -> clocks[i] - before[i])
                    .max()
                    .orElse(0);
            trace = null;
        }
        double rest = (run.repetitions() - timed) * Math.max(pace, loads.busyTime());
        double mean = Arrays.stream(clocks).sum() / clocks.length + rest;
        if (rest > 0) {
            path = new Breakdown().add(path, 1 + rest / path.total());
        }
        Timing timing = new Timing(path, mean, new Loads(run.fabric()).add(loads, run.repetitions()), notes);

        // Eager senders run ahead, and their steps then queue on the links.
        double onNetwork = timing.loads()
                .busiest(run.fabric()::isOfNetwork)
                .map(load -> (Double.isFinite(leastLatency) ? leastLatency : 0) + load.busyTime())
                .orElse(0.0);
        double queued = Math.max(onNetwork, timing.loads().busyTime()) - timing.time();
        return queued > 1e-9 * timing.time() ? timing.plus(Cause.CONTENTION, queued) : timing;
    }

    private void cost(Phase phase) {
        Pattern pattern = phase.pattern();
        int stretch = stretch(run, phase);
        // Hashed routes and ranks' own ports tell apart steps that only shuffle the ranks of a node.
        Network network = run.fabric().cluster().network();
        boolean ranksAlike = run.transport() instanceof HostTransport && network.routing() != Network.Routing.ECMP;
        int perNode = ranksAlike ? run.schedule().membersPerNode(phase) : 1;
        int costed = 0;
        boolean sampled = false;
        for (int round = 0; round < pattern.rounds(); costed++) {
            int alike = pattern.alike(round, perNode);
            int steps = Math.min(pattern.rounds() - round, Math.max(alike, stretch));
            double start = path.total();
            sampled |= steps > alike;
            if (steps == 1) {
                step.take(phase, round, clocks, checkpoint);
                account(step.critical);
            } else {
                int sample = round + (steps > alike ? (int) ((costed + 1) * GOLDEN_RATIO % 1 * steps) : 0);
                repeat(phase, sample, round, steps, steps > alike || pattern.involvesAll());
            }
            loads.add(step.loads, steps);
            leastLatency = Math.min(leastLatency, step.leastLatency);
            if (trace != null) {
                Map<String, ?> details =
                        Map.of("steps", steps, "limit", step.critical.largest().label());
                trace.span("all ranks", "steps", phase.name(), start, path.total(), details);
            }
            round += steps;
        }
        if (sampled) {
            notes.add("the " + pattern.rounds() + " steps of " + phase.name() + " were costed from a sample of "
                    + costed);
        }
    }

    /**
     * Adds a run of steps that are all like the sample.
     *
     * @param together whether the ranks depend on each other so much that they end it together
     */
    private void repeat(Phase phase, int sample, int firstRound, int steps, boolean together) {
        Pattern pattern = phase.pattern();
        double[] durations = new double[clocks.length];
        step.emptyQueues();
        step.take(phase, sample, durations, checkpoint);
        step.emptyQueues();
        double longest = Arrays.stream(durations).max().orElse(0);
        Breakdown period = scaled(step.critical, longest);

        // An eager sender never waits for its receiver. So a slow hop of a ring delays a block once on its way round,
        // and not in every step, and a pipeline's segments follow each other as quickly as its busiest part allows.
        if (pattern.isRing() || !pattern.involvesAll()) {
            double chain = pattern.isRing() ? Arrays.stream(durations).sum() / durations.length : 0;
            period = scaled(step.critical, Math.max(step.loads.busyTime(), Math.max(chain, step.longestRendezvous)))
                    .orLonger(step.occupancy);
        }
        double each = together && !pattern.isRing() ? longest : period.total();
        double latest = path.total();
        for (int i = 0; i < clocks.length; i++) {
            int member = phase.group().member(i % run.schedule().ranks());
            if (member != Group.ABSENT
                    && pattern.firstRound(member) < firstRound + steps
                    && pattern.lastRound(member) >= firstRound) {
                clocks[i] = (together ? latest : clocks[i])
                        + each * Math.min(steps, pattern.lastRound(member) + 1 - firstRound);
            }
        }
        account(period);
    }

    /** Puts what the latest clock has gained down to these causes. */
    private void account(Breakdown causes) {
        double latest = 0;
        for (double clock : clocks) {
            latest = clock > latest ? clock : latest;
        }
        path.add(scaled(causes, Math.max(0, latest - path.total())), 1);
    }

    private static Breakdown scaled(Breakdown causes, double total) {
        return causes.total() == 0
                ? new Breakdown().add(Cause.LATENCY, total)
                : new Breakdown().add(causes, total / causes.total());
    }
}
