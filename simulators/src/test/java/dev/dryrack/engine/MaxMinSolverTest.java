package dev.dryrack.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class MaxMinSolverTest {
    private static final int FLOWS = 40;

    /**
     * Rates are max-min fair exactly when no link is overloaded, and each flow is at its limit or is
     * the fastest on some full link. Few distinct capacities make the ties that are hard to get right.
     */
    @Property(tries = 300, seed = "1")
    void ratesStayMaxMinFairAsFlowsComeAndGo(@ForAll long seed) {
        Random random = new Random(seed);
        int links = 1 + random.nextInt(30);
        MaxMinSolver solver = new MaxMinSolver(0);
        solver.growLinks(links);
        solver.growFlows(FLOWS);
        int kinds = 1 + random.nextInt(4);
        for (int link = 0; link < links; link++) {
            solver.setCapacity(link, 1 + random.nextInt(kinds));
        }
        Map<Integer, Route> routes = new HashMap<>();
        double[] reported = new double[FLOWS];
        for (int change = 0; change < 100; change++) {
            for (int flow :
                    random.ints(1 + random.nextInt(4), 0, FLOWS).distinct().toArray()) {
                if (routes.remove(flow) != null) {
                    solver.remove(flow);
                }
                if (random.nextBoolean()) {
                    Route route = Route.of(
                            random.ints(1 + random.nextInt(4), 0, links).toArray());
                    routes.put(flow, random.nextInt(4) == 0 ? route.limitRate(0.25) : route);
                    double narrowest = Arrays.stream(route.links())
                            .mapToDouble(solver::capacity)
                            .min()
                            .orElseThrow();
                    solver.define(flow, route, Math.min(narrowest, route.rateLimit()));
                    solver.add(flow);
                }
            }
            IntStack changed = solver.solve();
            for (int i = 0; i < changed.size(); i++) {
                reported[changed.get(i)] = solver.rate(changed.get(i));
            }
            changed.clear();
            assertThat(isFair(solver, links, routes, reported)).isTrue();
        }
    }

    private static boolean isFair(MaxMinSolver solver, int links, Map<Integer, Route> routes, double[] rates) {
        double[] load = new double[links];
        double[] fastest = new double[links];
        routes.forEach((flow, route) -> {
            for (int link : route.links()) {
                load[link] += rates[flow];
                fastest[link] = Math.max(fastest[link], rates[flow]);
            }
        });
        for (var entry : routes.entrySet()) {
            double rate = rates[entry.getKey()];
            boolean held = rate > entry.getValue().rateLimit() - 1e-9;
            for (int link : entry.getValue().links()) {
                if (load[link] > solver.capacity(link) + 1e-9) {
                    return false;
                }
                held |= load[link] > solver.capacity(link) - 1e-9 && rate > fastest[link] - 1e-9;
            }
            if (!held || rate > entry.getValue().rateLimit() + 1e-9) {
                return false;
            }
        }
        return true;
    }
}
