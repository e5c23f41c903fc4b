package dev.dryrack.engine;

import static dev.dryrack.engine.Crossings.END;

import java.util.Arrays;

/**
 * Keeps the max-min fair rates of a changing set of flows.
 *
 * <p>Progressive filling raises one level from zero. Every flow's rate rises with it, until one of
 * its links is full or it meets its own ceiling; that is its bottleneck. This solver replays the
 * filling only where it can differ from the last one:
 *
 * <ul>
 *   <li>A link is <em>opened</em> when a flow on it departs from the last solution. A closed link
 *       fills at the level at which it did before, so nothing needs computing for it.
 *   <li>A flow on an open link is <em>watched</em>. If the level reaches its old rate and its old
 *       bottleneck still holds it, it stays as it was, and the change spreads no further.
 *   <li>Otherwise it is <em>loose</em>, as a new flow is, and opens all the links that it shares.
 * </ul>
 *
 * <p>So a solve costs in proportion to the flows whose rates change and their neighbours, even when
 * all flows are connected through shared links, as they are on a busy torus.
 *
 * <p>That is still every flow of a crowded link, whenever one comes or goes. Given a tolerance, the
 * solver lets a new flow join at the others' rate, and lets one leave unnoticed, for as long as the
 * link's load stays that close to its capacity.
 */
final class MaxMinSolver {
    /** Rates this close are equal: rounding must not spread a change. */
    private static final double SAME = 1 + 1e-12;

    private static final int CLOSED = -1;
    private static final int OWN_CEILING = -1;

    private static final byte UNTOUCHED = 0;
    private static final byte SETTLED = 1;
    private static final byte WATCHED = 2;
    private static final byte LOOSE = 3;

    private final Crossings crossings = new Crossings();

    private double[] capacity = new double[0];
    /** How many flows have the link as their bottleneck. */
    private int[] held = new int[0];
    /** On an open link, what the flows that have stopped rising leave. */
    private double[] spare = new double[0];
    /** On an open link, how many flows still rise. Otherwise CLOSED. */
    private int[] rising = new int[0];

    /** On an open link, the sum of the weights of the flows that still rise. */
    private double[] demand = new double[0];
    /** With a tolerance: the sum of the rates on the link, and the rate of the flows that it holds. */
    private double[] load = new double[0];

    private double[] heldRate = new double[0];

    private double[] rate = new double[0];
    private double[] ceiling = new double[0];
    private int[] bottleneck = new int[0];
    private byte[] state = new byte[0];

    /** The levels at which something may happen: even items are links, and odd ones flows. */
    private final BucketQueue levels = new BucketQueue();

    private final IntStack arrived = new IntStack();
    private final IntStack relieved = new IntStack();
    private final IntStack opened = new IntStack();
    private final IntStack touched = new IntStack();
    private final IntStack changed = new IntStack();
    private final double tolerance;
    private double level;
    private int crossingsVisited;

    MaxMinSolver(double tolerance) {
        this.tolerance = tolerance;
    }

    void growLinks(int links) {
        int before = capacity.length;
        capacity = Arrays.copyOf(capacity, links);
        held = Arrays.copyOf(held, links);
        spare = Arrays.copyOf(spare, links);
        rising = Arrays.copyOf(rising, links);
        demand = Arrays.copyOf(demand, links);
        Arrays.fill(rising, before, links, CLOSED);
        crossings.growLinks(links);
        if (tolerance > 0) {
            load = Arrays.copyOf(load, links);
            heldRate = Arrays.copyOf(heldRate, links);
        }
    }

    void growFlows(int flows) {
        rate = Arrays.copyOf(rate, flows);
        ceiling = Arrays.copyOf(ceiling, flows);
        bottleneck = Arrays.copyOf(bottleneck, flows);
        state = Arrays.copyOf(state, flows);
        crossings.growFlows(flows);
    }

    void setCapacity(int link, double value) {
        capacity[link] = value;
    }

    double capacity(int link) {
        return capacity[link];
    }

    double rate(int flow) {
        return rate[flow];
    }

    /** Describes a flow that will be added, and the rate that it would have alone. */
    void define(int flow, Route route, double alone) {
        crossings.assign(flow, route);
        ceiling[flow] = alone;
    }

    void add(int flow) {
        for (int at = crossings.firstOfFlow(flow), end = crossings.endOfFlow(flow); at < end; at++) {
            crossings.attach(at);
        }
        rate[flow] = 0;
        bottleneck[flow] = OWN_CEILING;
        if (tolerance == 0 || !slipIn(flow)) {
            state[flow] = LOOSE;
            arrived.push(flow);
        } else {
            crossingsVisited += crossings.endOfFlow(flow) - crossings.firstOfFlow(flow);
        }
    }

    private boolean slipIn(int flow) {
        double share = ceiling[flow];
        double room = Double.POSITIVE_INFINITY;
        int tightest = OWN_CEILING;
        for (int at = crossings.firstOfFlow(flow), end = crossings.endOfFlow(flow); at < end; at++) {
            int link = crossings.link(at);
            room = Math.min(room, (capacity[link] * (1 + tolerance) - load[link]) / crossings.weight(at));
            if (held[link] > 0 && heldRate[link] < share) {
                share = heldRate[link];
                tightest = link;
            }
        }
        if (share > room) {
            return false;
        }
        record(flow, share, tightest);
        state[flow] = UNTOUCHED;
        return true;
    }

    /** Removes a flow that has been through a solve. */
    void remove(int flow) {
        holdAt(flow, OWN_CEILING);
        for (int at = crossings.firstOfFlow(flow), end = crossings.endOfFlow(flow); at < end; at++) {
            crossings.detach(at);
            int link = crossings.link(at);
            if (tolerance > 0) {
                load[link] -= rate[flow] * crossings.weight(at);
            }
            if (tolerance == 0 || load[link] < capacity[link] * (1 - tolerance)) {
                relieved.pushIfAny(link, held[link]);
            }
        }
    }

    /** Brings all rates up to date, and gives the flows whose rates changed. The caller empties that list. */
    IntStack solve() {
        level = 0;
        while (!arrived.isEmpty()) {
            int flow = arrived.pop();
            touched.push(flow);
            loosen(flow);
        }
        while (!relieved.isEmpty()) {
            int link = relieved.pop();
            if (rising[link] == CLOSED && held[link] > 0) {
                open(link);
            }
        }
        while (!levels.isEmpty()) {
            double key = levels.firstKey();
            int item = levels.removeFirst();
            if ((item & 1) == 0) {
                reachLink(item >> 1, key);
            } else {
                reachFlow(item >> 1, key);
            }
        }
        while (!opened.isEmpty()) {
            rising[opened.pop()] = CLOSED;
        }
        while (!touched.isEmpty()) {
            int flow = touched.pop();
            state[flow] = UNTOUCHED;
            crossingsVisited += crossings.endOfFlow(flow) - crossings.firstOfFlow(flow);
        }
        return changed;
    }

    /** The work since the last call, counted in fours of the crossings that were looked at. */
    int takeEffort() {
        int effort = crossingsVisited / 4;
        crossingsVisited %= 4;
        return effort;
    }

    private void reachLink(int link, double key) {
        if (rising[link] == 0) {
            return;
        }
        // A link's share only grows while others settle, so its key is corrected when it comes up.
        // With a tolerance the settled flows may overfill it, and the share is then below the level, or negative.
        double share = spare[link] / demand[link];
        if (share > Math.max(key, level) * SAME) {
            levels.put(2 * link, share);
            return;
        }
        level = share > level ? share : level;
        for (int at = crossings.firstOnLink(link); at != END; at = crossings.nextOnLink(at)) {
            int flow = crossings.flow(at);
            if (state[flow] >= WATCHED) {
                settle(flow, level, link);
            }
        }
    }

    private void reachFlow(int flow, double key) {
        if (state[flow] == SETTLED) {
            return;
        }
        level = key > level ? key : level;
        int link = bottleneck[flow];
        if (state[flow] == LOOSE) {
            settle(flow, ceiling[flow], OWN_CEILING);
        } else if (link == OWN_CEILING || rising[link] == CLOSED || spare[link] <= key * SAME * demand[link]) {
            settle(flow, key, link);
        } else {
            loosen(flow);
        }
    }

    private void loosen(int flow) {
        state[flow] = LOOSE;
        boolean shares = false;
        boolean heldByItself = true;
        for (int at = crossings.firstOfFlow(flow), end = crossings.endOfFlow(flow); at < end; at++) {
            if (!crossings.isAlone(at)) {
                int link = crossings.link(at);
                shares = true;
                heldByItself &= ceiling[flow] * crossings.weight(at) < capacity[link];
                if (rising[link] == CLOSED) {
                    open(link);
                }
            }
        }
        if (!shares) {
            record(flow, ceiling[flow], OWN_CEILING); // it shares no link, so no other flow need hear of it
        } else if (heldByItself) {
            levels.put(2 * flow + 1, ceiling[flow]);
        }
    }

    private void open(int link) {
        double left = capacity[link];
        int count = 0;
        double weights = 0;
        for (int at = crossings.firstOnLink(link); at != END; at = crossings.nextOnLink(at)) {
            int flow = crossings.flow(at);
            if (state[flow] == UNTOUCHED && rate[flow] >= level) {
                state[flow] = WATCHED;
                touched.push(flow);
                levels.put(2 * flow + 1, rate[flow]);
            }
            if (state[flow] >= WATCHED) {
                count++;
                weights += crossings.weight(at);
            } else {
                left -= rate[flow] * crossings.weight(at);
            }
        }
        spare[link] = left;
        rising[link] = count;
        demand[link] = weights;
        opened.push(link);
        if (count > 0) {
            levels.put(2 * link, left / weights);
        }
    }

    private void settle(int flow, double newRate, int link) {
        boolean slowed = newRate * SAME < rate[flow];
        record(flow, newRate, link);
        int first = crossings.firstOfFlow(flow);
        int end = crossings.endOfFlow(flow);
        for (int at = first; at < end; at++) {
            int crossed = crossings.link(at);
            if (rising[crossed] != CLOSED) {
                spare[crossed] -= rate[flow] * crossings.weight(at);
                demand[crossed] -= crossings.weight(at);
                rising[crossed]--;
            }
        }
        // What a slowed flow gives up matters only on links that hold other flows back.
        for (int at = first; slowed && at < end; at++) {
            int crossed = crossings.link(at);
            if (rising[crossed] == CLOSED && held[crossed] > 0) {
                open(crossed);
            }
        }
    }

    private void record(int flow, double newRate, int link) {
        if (newRate > rate[flow] * SAME || newRate * SAME < rate[flow]) {
            if (tolerance > 0) {
                addLoad(flow, newRate - rate[flow]);
            }
            rate[flow] = newRate;
            changed.push(flow);
        }
        if (tolerance > 0 && link != OWN_CEILING) {
            heldRate[link] = newRate;
        }
        state[flow] = SETTLED;
        holdAt(flow, link);
    }

    private void addLoad(int flow, double change) {
        for (int at = crossings.firstOfFlow(flow), end = crossings.endOfFlow(flow); at < end; at++) {
            load[crossings.link(at)] += change * crossings.weight(at);
        }
    }

    private void holdAt(int flow, int link) {
        if (bottleneck[flow] != OWN_CEILING) {
            held[bottleneck[flow]]--;
        }
        if (link != OWN_CEILING) {
            held[link]++;
        }
        bottleneck[flow] = link;
    }
}
