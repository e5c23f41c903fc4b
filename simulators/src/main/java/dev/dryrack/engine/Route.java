package dev.dryrack.engine;

import java.util.Arrays;

/**
 * The links that a transfer crosses, and the most that it may move in a unit of time.
 *
 * <p>A link carries the transfer's amount times its weight. That is 1 for a message on one path, a fraction where the
 * message is spread over several, and anything for a whole collective that moves as one stream. A link that is listed
 * twice is loaded twice.
 *
 * <p>The engine copies a route when a transfer starts, so a hot loop can clear and refill one instance.
 */
public final class Route {
    private int[] links = new int[8];
    private double[] weights = new double[8];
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
        return add(link, 1);
    }

    public Route add(int link, double weight) {
        if (hops == links.length) {
            grow();
        }
        links[hops] = link;
        weights[hops++] = weight;
        return this;
    }

    private void grow() {
        links = Arrays.copyOf(links, 2 * hops);
        weights = Arrays.copyOf(weights, 2 * hops);
    }

    /** Puts another link in a hop's place, at the same weight. */
    public void replace(int hop, int link) {
        links[hop] = link;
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

    public double weight(int hop) {
        return weights[hop];
    }

    public double rateLimit() {
        return rateLimit;
    }

    public int[] links() {
        return Arrays.copyOf(links, hops);
    }
}
