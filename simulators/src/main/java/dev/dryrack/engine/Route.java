package dev.dryrack.engine;

import java.util.Arrays;

/**
 * The links that a transfer crosses, and the most that it may move in a unit of time.
 *
 * <p>The engine copies a route when a transfer starts, so a hot loop can clear and refill one
 * instance. A link that is listed twice is loaded twice.
 */
public final class Route {
    private int[] links = new int[8];
    private int hops;
    private double rateLimit = Double.POSITIVE_INFINITY;

    public static Route of(int... links) {
        Route route = new Route();
        for (int link : links) {
            route.add(link);
        }
        return route;
    }

    public Route clear() {
        hops = 0;
        rateLimit = Double.POSITIVE_INFINITY;
        return this;
    }

    public Route add(int link) {
        if (hops == links.length) {
            links = Arrays.copyOf(links, 2 * hops);
        }
        links[hops++] = link;
        return this;
    }

    /** Holds the transfer to this rate however idle its links are. The lowest limit given wins. */
    public Route limitRate(double rate) {
        if (!(rate > 0)) {
            throw new IllegalArgumentException("a rate limit must be positive, not " + rate);
        }
        if (rate < rateLimit) {
            rateLimit = rate;
        }
        return this;
    }

    public int hops() {
        return hops;
    }

    public int link(int hop) {
        return links[hop];
    }

    public double rateLimit() {
        return rateLimit;
    }

    public int[] links() {
        return Arrays.copyOf(links, hops);
    }
}
