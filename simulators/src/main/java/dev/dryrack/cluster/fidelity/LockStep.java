package dev.dryrack.cluster.fidelity;

import dev.dryrack.cluster.collective.Pattern;
import dev.dryrack.cluster.collective.Phase;
import dev.dryrack.engine.Route;
import dev.dryrack.network.Wiring;
import java.util.List;
import java.util.Optional;

/**
 * A short cut for flow fidelity, with the same answers, where ranks provably never fall out of step.
 *
 * <p>Say that all ranks send one equal message at once, with equal latency, and that the busiest link of every route
 * carries the same number k of them. Then a k-th of a link each is the max-min solution, all end together, and the
 * next step starts in the same way. Checking that costs a fraction of what events do.
 */
final class LockStep {
    private final Wiring wiring;
    private final Costs costs;
    private final int ranks;
    private final Breakdown path = new Breakdown();
    private final int[] sharers;
    private final double[] carried;

    /** All the routes of a step, end to end. */
    private final Route routes = new Route();

    private final int[] routeEnds;

    private LockStep(Run run) {
        wiring = run.wiring();
        costs = run.costs();
        ranks = run.schedule().ranks();
        sharers = new int[wiring.links()];
        carried = new double[wiring.links()];
        routeEnds = new int[ranks];
    }

    /** Empty as soon as a step breaks the conditions. */
    static Optional<Timing> time(Run run, Runnable checkpoint) {
        List<Phase> phases = run.schedule().phases();
        if (run.schedule().ranksPerNode() > 1
                || !run.costs().isLinksOnly()
                || phases.isEmpty()
                || !phases.stream()
                        .allMatch(phase ->
                                isOneEqualMessageEach(phase, run.schedule().ranks()))) {
            return Optional.empty();
        }
        LockStep steps = new LockStep(run);
        for (Phase phase : phases) {
            for (int round = 0; round < phase.pattern().rounds(); round++) {
                checkpoint.run();
                if (!steps.take(phase.pattern(), round, phase.payload().bytes(0))) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(steps.timing(run.repetitions()));
    }

    private static boolean isOneEqualMessageEach(Phase phase, int ranks) {
        return phase.group().size() == ranks
                && phase.pattern().involvesAll()
                && phase.pattern().fanOut() == 1
                && phase.payload().isEven();
    }

    private boolean take(Pattern pattern, int round, double bytes) {
        double amount = bytes + costs.headerBytes();
        if (!route(pattern, round)) {
            return false;
        }
        for (int hop = 0; hop < routes.hops(); hop++) {
            sharers[routes.link(hop)]++;
            carried[routes.link(hop)] += amount;
        }
        int most = mostSharers(0, routeEnds[0]);
        for (int rank = 1; rank < ranks; rank++) {
            if (mostSharers(routeEnds[rank - 1], routeEnds[rank]) != most) {
                return false;
            }
        }
        for (int hop = 0; hop < routes.hops(); hop++) {
            sharers[routes.link(hop)] = 0;
        }
        double alone = amount / costs.remote().rankRate();
        path.add(Cause.LATENCY, routeEnds[0] * costs.hopLatency())
                .add(Cause.BANDWIDTH, alone)
                .add(Cause.CONTENTION, Math.max(0, most * amount / costs.linkRate() - alone));
        return true;
    }

    /** Works out the step's routes, and says whether their latencies are equal. */
    private boolean route(Pattern pattern, int round) {
        routes.clear();
        for (int rank = 0; rank < ranks; rank++) {
            wiring.route(rank, pattern.to(round, rank, 0), 0, routes);
            routeEnds[rank] = routes.hops();
            if (costs.hopLatency() > 0 && routeEnds[rank] != (rank + 1L) * routeEnds[0]) {
                return false;
            }
        }
        return true;
    }

    private int mostSharers(int firstHop, int endHop) {
        int most = 0;
        for (int hop = firstHop; hop < endHop; hop++) {
            most = Math.max(most, sharers[routes.link(hop)]);
        }
        return most;
    }

    private Timing timing(int repetitions) {
        Breakdown all = new Breakdown().add(path, repetitions);

        return new Timing(
                all,
                all.total(),
                Timing.BusiestLink.of(wiring, link -> carried[link] * repetitions / costs.linkRate()),
                List.of());
    }
}
