package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.collective.Pattern;
import dev.dryrack.cluster.collective.Phase;
import dev.dryrack.cluster.fabric.Breakdown;
import dev.dryrack.cluster.fabric.Cause;
import dev.dryrack.cluster.fabric.Communicator;
import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.fabric.Loads;
import dev.dryrack.cluster.fabric.Timing;
import dev.dryrack.engine.Route;
import dev.dryrack.network.Network;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A short cut for flow fidelity, with the same answers, where ranks provably never fall out of step.
 *
 * <p>Say that all ranks send one equal message at once, with equal latency, and that the busiest link of every route
 * carries the same number k of them. Then a k-th of a link each is the max-min solution, all end together, and the
 * next step starts in the same way. Checking that costs a fraction of what events do.
 */
final class LockStep {
    private static final int ROUTES_BETWEEN_CHECKPOINTS = 1 << 13;

    private final Fabric fabric;
    private final double headerBytes;
    private final int ranks;
    private final Breakdown path = new Breakdown();

    // By link. A node's only rank takes its first port, whose links have the lowest ids.
    private final int[] sharers;
    private final double[] carried;

    /** All the routes of a step, end to end. */
    private final Route routes = new Route();

    private final int[] routeEnds;

    private LockStep(Run run) {
        fabric = run.fabric();
        headerBytes = run.transport().headerBytes;
        ranks = fabric.ranks();
        sharers = new int[fabric.wiring().links()];
        carried = new double[sharers.length];
        routeEnds = new int[ranks];
    }

    /** Empty as soon as a step breaks the conditions. */
    static Optional<Timing> time(Run run, Runnable checkpoint) {
        if (!mayApply(run)) {
            return Optional.empty();
        }
        LockStep steps = new LockStep(run);
        int untilCheckpoint = 0;
        for (Phase phase : run.schedule().phases()) {
            for (int round = 0;
                    round < phase.pattern().rounds();
                    round += phase.pattern().alike(round, 1)) {
                for (untilCheckpoint -= steps.ranks;
                        untilCheckpoint <= 0;
                        untilCheckpoint += ROUTES_BETWEEN_CHECKPOINTS) {
                    checkpoint.run();
                }
                if (!steps.take(
                        run.groups().get(0),
                        phase.pattern(),
                        round,
                        phase.payload().bytes(0))) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(steps.timing(run.repetitions()));
    }

    static boolean mayApply(Run run) {
        Fabric fabric = run.fabric();
        return fabric.ranksPerNode() == 1
                && run.transport() instanceof HostTransport host
                && host.isLinksOnly()
                && fabric.cluster().network().routing() != Network.Routing.ADAPTIVE
                && run.schedule().phases().stream().allMatch(phase -> isOneEqualMessageEach(phase, fabric.ranks()));
    }

    /** The routes that it works out, if it is sure to apply: on one switch, no two messages of a step share a link. */
    static OptionalDouble certainRoutes(Run run) {
        return mayApply(run)
                        && run.fabric().wiring().diameter() == 2
                        && !run.fabric().wiring().switchLevels().isEmpty()
                ? OptionalDouble.of(run.schedule().phases().stream()
                        .mapToDouble(phase -> (double) run.ranks()
                                * phase.pattern().rounds()
                                / phase.pattern().alike(0, 1))
                        .sum())
                : OptionalDouble.empty();
    }

    private static boolean isOneEqualMessageEach(Phase phase, int ranks) {
        return phase.group().size() == ranks
                && phase.pattern().involvesAll()
                && phase.pattern().fanOut() == 1
                && phase.payload().isEven();
    }

    private boolean take(Communicator group, Pattern pattern, int round, double bytes) {
        int steps = pattern.alike(round, 1);
        double amount = (bytes + headerBytes) * steps;
        if (!route(group, pattern, round)) {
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
        double alone = amount / fabric.linkRate();
        path.add(Cause.LATENCY, (double) steps * routeEnds[0] * fabric.hopLatency())
                .add(Cause.BANDWIDTH, alone)
                .add(Cause.CONTENTION, (most - 1) * alone);
        return true;
    }

    /** Works out the step's routes, and says whether their latencies are equal. */
    private boolean route(Communicator group, Pattern pattern, int round) {
        routes.clear();
        for (int member = 0; member < ranks; member++) {
            int from = group.rank(member);
            int to = group.rank(pattern.to(round, member, 0));
            fabric.connect(fabric.placeOf(from), 0, fabric.placeOf(to), 0, Transport.connection(from, to), routes);
            routeEnds[member] = routes.hops();
            if (fabric.hopLatency() > 0 && routeEnds[member] != (member + 1L) * routeEnds[0]) {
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
        Loads loads = new Loads(fabric);
        for (int link = 0; link < carried.length; link++) {
            loads.add(link, carried[link] * repetitions);
        }
        return new Timing(all, all.total(), loads, List.of());
    }
}
