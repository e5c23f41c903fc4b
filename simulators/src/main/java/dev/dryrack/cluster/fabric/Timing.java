package dev.dryrack.cluster.fabric;

import java.util.List;

/**
 * How long a collective takes, in microseconds.
 *
 * @param path the chain of waits that ends with the slowest rank
 * @param notes where the method had to approximate
 */
public record Timing(Breakdown path, double meanTime, Loads loads, List<String> notes) {
    public double time() {
        return path.total();
    }

    /** With a delay that every rank suffers. */
    public Timing plus(Cause cause, double delay) {
        return new Timing(new Breakdown().add(path, 1).add(cause, delay), meanTime + delay, loads, notes);
    }

    /** The weighted mean of two timings of one collective. */
    public Timing blend(double share, Timing other) {
        return new Timing(
                new Breakdown().add(path, share).add(other.path, 1 - share),
                meanTime * share + other.meanTime * (1 - share),
                loads,
                other.notes);
    }

    public Flow asFlow() {
        return Flow.of(loads, time());
    }
}
