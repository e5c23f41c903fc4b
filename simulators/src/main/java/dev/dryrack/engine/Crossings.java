package dev.dryrack.engine;

import java.util.Arrays;

/**
 * Which flows cross which links, readable from either side.
 *
 * <p>A crossing is one hop of one flow. A flow's crossings are consecutive numbers, and a link's are
 * a doubly linked list. A flow's number keeps its crossings when it is reused, so a steady workload
 * allocates nothing.
 */
final class Crossings {
    /** Ends a link's list. It is also a real slot, so that unlinking needs no test for either end. */
    static final int END = 0;

    private int[] firstOnLink = new int[0];

    private int[] firstOfFlow = new int[0];
    private int[] endOfFlow = new int[0];
    private int[] roomOfFlow = new int[0];

    private int[] link = new int[64];
    private double[] weight = new double[64];
    private int[] flow = new int[64];
    private int[] next = new int[64];
    private int[] previous = new int[64];
    private int used = 1;

    void growLinks(int links) {
        firstOnLink = Arrays.copyOf(firstOnLink, links);
    }

    void growFlows(int flows) {
        firstOfFlow = Arrays.copyOf(firstOfFlow, flows);
        endOfFlow = Arrays.copyOf(endOfFlow, flows);
        roomOfFlow = Arrays.copyOf(roomOfFlow, flows);
    }

    /** Notes the flow's route. Its links do not list it until {@link #attach}. */
    void assign(int id, Route route) {
        int hops = route.hops();
        if (hops > roomOfFlow[id]) {
            reserve(id, Math.max(hops, 2 * roomOfFlow[id]));
        }
        int first = firstOfFlow[id];
        for (int hop = 0; hop < hops; hop++) {
            link[first + hop] = route.link(hop);
            weight[first + hop] = route.weight(hop);
        }
        endOfFlow[id] = first + hops;
    }

    private void reserve(int id, int room) {
        if (used + room > link.length) {
            int length = 2 * (used + room);
            link = Arrays.copyOf(link, length);
            weight = Arrays.copyOf(weight, length);
            flow = Arrays.copyOf(flow, length);
            next = Arrays.copyOf(next, length);
            previous = Arrays.copyOf(previous, length);
        }
        Arrays.fill(flow, used, used + room, id);
        firstOfFlow[id] = used;
        roomOfFlow[id] = room;
        used += room;
    }

    void attach(int crossing) {
        int head = firstOnLink[link[crossing]];
        next[crossing] = head;
        previous[crossing] = END;
        previous[head] = crossing;
        firstOnLink[link[crossing]] = crossing;
    }

    void detach(int crossing) {
        int before = previous[crossing];
        int after = next[crossing];
        previous[after] = before;
        next[before] = after;
        // Whether it was the first is a coin toss, which arithmetic settles faster than a branch.
        int wasFirst = (before - 1) >> 31;
        firstOnLink[link[crossing]] ^= wasFirst & (crossing ^ after);
    }

    /** Whether this attached crossing is the only one on its link. */
    boolean isAlone(int crossing) {
        return (next[crossing] | previous[crossing]) == END;
    }

    int firstOfFlow(int id) {
        return firstOfFlow[id];
    }

    int endOfFlow(int id) {
        return endOfFlow[id];
    }

    int firstOnLink(int id) {
        return firstOnLink[id];
    }

    int nextOnLink(int crossing) {
        return next[crossing];
    }

    int link(int crossing) {
        return link[crossing];
    }

    double weight(int crossing) {
        return weight[crossing];
    }

    int flow(int crossing) {
        return flow[crossing];
    }
}
