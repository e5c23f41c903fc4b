package dev.dryrack.cluster.nccl;

import dev.dryrack.engine.Route;
import dev.dryrack.network.Wiring;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** What an algorithm puts on the links between nodes, for each byte that one of its connections carries. */
final class NetworkLoad {
    /** An alltoall is sampled beyond this many routes. */
    private static final int MAX_ROUTES = 1 << 14;

    private static final int FEWEST_SHIFTS = 8;

    private final Wiring wiring;
    private final Route route = new Route();
    private final double[] byLink;
    private final double[] byNode;
    private int busiestLink;
    private double mostSent;
    private long routes;
    private long hops;

    private NetworkLoad(Wiring wiring, int nodes) {
        this.wiring = wiring;
        byLink = new double[wiring.links()];
        byNode = new double[nodes];
    }

    /** Each node sends to the next. */
    static NetworkLoad ring(Wiring wiring, int nodes) {
        NetworkLoad load = new NetworkLoad(wiring, nodes);
        load.shift(1, 1);
        return load;
    }

    /** Up and down two binary trees, each with half the data. A node that is inside one is a leaf of the other. */
    static NetworkLoad trees(Wiring wiring, int nodes) {
        NetworkLoad load = new NetworkLoad(wiring, nodes);
        IntUnaryOperator second = nodes % 2 == 0 ? node -> nodes - 1 - node : node -> (node + 1) % nodes;
        for (IntUnaryOperator place : List.of(IntUnaryOperator.identity(), second)) {
            for (int child = 1; child < nodes; child++) {
                int bit = Integer.lowestOneBit(child);
                int above = (child ^ bit) | (bit << 1);
                int parent = place.applyAsInt(above < nodes ? above : child ^ bit);
                load.send(place.applyAsInt(child), parent, 0.5);
                load.send(parent, place.applyAsInt(child), 0.5);
            }
        }
        return load;
    }

    /** Each node spreads its byte over all the others. */
    static NetworkLoad allToAll(Wiring wiring, int nodes) {
        NetworkLoad load = new NetworkLoad(wiring, nodes);
        int shifts = shifts(nodes);
        for (int i = 0; i < shifts; i++) {
            load.shift(1 + (int) ((i + 0.5) * (nodes - 1) / shifts), 1.0 / shifts);
        }
        return load;
    }

    static int shifts(int nodes) {
        return Math.min(nodes - 1, Math.max(FEWEST_SHIFTS, MAX_ROUTES / nodes));
    }

    private void shift(int by, double amount) {
        for (int node = 0; node < byNode.length; node++) {
            send(node, (node + by) % byNode.length, amount);
        }
    }

    private void send(int from, int to, double amount) {
        if (from == to) {
            return;
        }
        wiring.route(from, to, 0, route.clear());
        for (int hop = 0; hop < route.hops(); hop++) {
            int link = route.link(hop);
            byLink[link] += amount;
            busiestLink = byLink[link] > byLink[busiestLink] ? link : busiestLink;
        }
        byNode[from] += amount;
        mostSent = Math.max(mostSent, byNode[from]);
        routes++;
        hops += route.hops();
    }

    /** What the busiest node sends, and so receives. */
    double perNode() {
        return mostSent;
    }

    double onBusiestLink() {
        return byLink[busiestLink];
    }

    String busiestLink() {
        return wiring.describe(busiestLink);
    }

    double meanHops() {
        return routes == 0 ? 0 : (double) hops / (double) routes;
    }
}
