package dev.dryrack.cluster.fidelity;

import dev.dryrack.cluster.collective.Pattern;
import dev.dryrack.cluster.collective.Phase;
import dev.dryrack.cluster.collective.Schedule;
import dev.dryrack.engine.ChromeTrace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Times a schedule step by step, as if all ranks began each step together.
 *
 * <p>Steps with the same traffic are costed once. Where a phase has too many different ones, as an alltoall on
 * thousands of nodes has, it is cut into equal stretches and one step stands for each.
 */
public final class RoundsFidelity {
    /** A phase is sampled once it would route this many messages, which takes a few tens of milliseconds. */
    private static final long ROUTES_PER_PHASE = 1 << 20;

    private static final int FEWEST_SAMPLES = 32;

    /** Its multiples fall evenly, and in step with no period that a topology has. */
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    private final Run run;
    private final Schedule schedule;
    private final Runnable checkpoint;
    private final @Nullable ChromeTrace trace;
    private final Traffic traffic;
    private final double[] carried;
    private final Breakdown path = new Breakdown();
    private final List<String> notes = new ArrayList<>();

    private RoundsFidelity(Run run, Runnable checkpoint, @Nullable ChromeTrace trace) {
        this.run = run;
        this.checkpoint = checkpoint;
        this.trace = trace;
        schedule = run.schedule();
        traffic = new Traffic(run);
        carried = new double[run.wiring().links()];
    }

    /**
     * @param checkpoint called between steps; it may throw to abandon the run
     * @param trace is given the steps of one repetition
     */
    public static Timing time(Run run, Runnable checkpoint, @Nullable ChromeTrace trace) {
        return new RoundsFidelity(run, checkpoint, trace).run();
    }

    /** About how many routes {@link #time} works out. */
    public static double routes(Schedule schedule) {
        double routes = 0;
        for (Phase phase : schedule.phases()) {
            Pattern pattern = phase.pattern();
            int alike = pattern.alike(pattern.rounds() / 2, schedule.membersPerNode(phase));
            routes += Math.ceil((double) pattern.rounds() / Math.max(alike, stretch(schedule, phase)))
                    * (double) routesPerStep(schedule, phase);
        }
        return routes;
    }

    private static long routesPerStep(Schedule schedule, Phase phase) {
        return Math.max(1, phase.pattern().runsPerRound(phase.payload().isEven() ? schedule.membersPerNode(phase) : 1));
    }

    /** How many of the phase's steps one must stand for. */
    private static int stretch(Schedule schedule, Phase phase) {
        // A step with a wide window is itself a sample of many partners.
        int fewest = Math.max(4, FEWEST_SAMPLES / phase.pattern().fanOut());
        long affordable = Math.max(fewest, ROUTES_PER_PHASE / routesPerStep(schedule, phase));
        return (int) ((phase.pattern().rounds() - 1) / affordable + 1);
    }

    private Timing run() {
        double[] phaseStarts = new double[schedule.phases().size() + 1];
        double[] phaseWork = new double[schedule.phases().size()];
        for (int i = 0; i < schedule.phases().size(); i++) {
            double workBefore = path.of(Cause.COMPUTE);
            cost(schedule.phases().get(i));
            phaseWork[i] = path.of(Cause.COMPUTE) - workBefore;
            phaseStarts[i + 1] = path.total();
        }
        double meanTime = (run.repetitions() - 1) * path.total() + new Finishes(run, phaseStarts, phaseWork).mean();
        Timing.BusiestLink busiest = Timing.BusiestLink.of(
                run.wiring(),
                link -> carried[link] * run.repetitions() / run.costs().linkRate());
        return new Timing(new Breakdown().add(path, run.repetitions()), meanTime, busiest, notes);
    }

    private void cost(Phase phase) {
        Pattern pattern = phase.pattern();
        double slowdown = run.costs().slowdown(schedule, phase);
        int stretch = stretch(schedule, phase);
        int costed = 0;
        boolean sampled = false;
        int round = 0;
        while (round < pattern.rounds()) {
            int alike = pattern.alike(round, schedule.membersPerNode(phase));
            int steps = Math.min(pattern.rounds() - round, Math.max(alike, stretch));
            costed++;
            sampled |= steps > alike;
            traffic.count(phase, round + (steps > alike ? (int) (costed * GOLDEN_RATIO % 1 * steps) : 0), checkpoint);
            Breakdown step = new StepCost(run.costs(), phase, traffic, slowdown).time();
            if (trace != null) {
                double start = path.total();
                Map<String, ?> details =
                        Map.of("steps", steps, "limit", step.largest().label());
                trace.span("all ranks", "steps", phase.name(), start, start + steps * step.total(), details);
            }
            path.add(step, steps);
            for (int i = 0; i < traffic.bytesByLink.size(); i++) {
                int link = traffic.bytesByLink.key(i);
                carried[link] += traffic.bytesByLink.sum(link) * slowdown * steps;
            }
            round += steps;
        }
        if (sampled) {
            notes.add("the " + pattern.rounds() + " steps of " + phase.name() + " were costed from a sample of "
                    + costed);
        }
    }
}
