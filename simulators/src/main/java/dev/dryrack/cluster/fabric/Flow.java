package dev.dryrack.cluster.fabric;

import static java.util.Objects.requireNonNull;

import dev.dryrack.engine.Route;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;

/**
 * A whole collective as one transfer: a delay, and then all its streams, which move in step as a pipeline's do.
 *
 * <p>This is how a closed form runs beside other traffic. Alone it takes the time that the closed form gave. Where it
 * meets other transfers on any of its links, all of it slows down.
 *
 * @param route all its links, weighted against the busiest; flows of one shape share it
 * @param bytes on the busiest link
 * @param moving how long the bytes take if it is alone, in microseconds
 */
public record Flow(Route route, double bytes, double delay, double moving) {
    /** What takes this long alone, and puts these loads on the links meanwhile. */
    public static Flow of(Loads loads, double time) {
        double moving = Math.min(time, loads.busyTime());
        return new Flow(loads.asRoute(), loads.peakBytes(), time - moving, moving);
    }

    /** The same shape, with a multiple of the bytes and other times. */
    public Flow scaled(double times, double newDelay, double newMoving) {
        return new Flow(route, bytes * times, newDelay, newMoving);
    }

    public double time() {
        return delay + moving;
    }

    /**
     * Gives the same flows over fewer links, for a run that has no other traffic. Links that every one of the flows
     * keeps equally busy fill together, so one stands for all. A collective on a thousand like nodes then costs the
     * engine no more than one on two.
     */
    public static UnaryOperator<Flow> folding(Fabric fabric, Collection<Flow> flows) {
        IdentityHashMap<Route, Route> folded = new IdentityHashMap<>();
        Pages signatures = new Pages();
        Random factors = new Random(1);
        for (Flow flow : flows) {
            Route route = flow.route;
            if (folded.putIfAbsent(route, new Route()) == null) {
                double factor = 1 + factors.nextDouble();
                for (int hop = 0; hop < route.hops(); hop++) {
                    signatures.add(
                            route.link(hop), factor * (float) (route.weight(hop) / fabric.rate(route.link(hop))));
                }
            }
        }
        Map<Double, Integer> representatives = new HashMap<>();
        for (Flow flow : flows) {
            Route kept = requireNonNull(folded.get(flow.route));
            for (int hop = kept.hops() > 0 ? flow.route.hops() : 0; hop < flow.route.hops(); hop++) {
                int link = flow.route.link(hop);
                if (representatives.computeIfAbsent(signatures.get(link), unseen -> link) == link) {
                    kept.add(link, flow.route.weight(hop));
                }
            }
        }
        return flow -> new Flow(requireNonNull(folded.get(flow.route)), flow.bytes, flow.delay, flow.moving);
    }
}
