package dev.dryrack.cluster.fidelity;

import static dev.dryrack.cluster.fidelity.Cause.OF_MESSAGES;

import java.util.Arrays;

/**
 * Clocks that remember what their time went on. A clock that has to wait for another takes over that one's history,
 * so the last rank to finish holds the critical path.
 */
final class Clocks {
    /** A clock is its time, and then the parts of that time. */
    private static final int WIDTH = 1 + OF_MESSAGES;

    private double[] values;

    Clocks(int count) {
        values = new double[count * WIDTH];
    }

    void grow(int count) {
        values = Arrays.copyOf(values, count * WIDTH);
    }

    double time(int clock) {
        return values[clock * WIDTH];
    }

    void spend(int clock, Cause cause, double time) {
        if (time != 0) { // most costs are absent on most machines, and a branch is cheaper than two stores
            values[clock * WIDTH] += time;
            values[clock * WIDTH + 1 + cause.ordinal()] += time;
        }
    }

    /** Sets the clock to a time, and puts the difference down to the cause. */
    void advanceTo(int clock, Cause cause, double time) {
        values[clock * WIDTH + 1 + cause.ordinal()] += time - values[clock * WIDTH];
        values[clock * WIDTH] = time;
    }

    void copy(int clock, Clocks others, int other) {
        System.arraycopy(others.values, other * WIDTH, values, clock * WIDTH, WIDTH);
    }

    void waitFor(int clock, Clocks others, int other) {
        if (others.time(other) > time(clock)) {
            copy(clock, others, other);
        }
    }

    /** The engine merges events that are a rounding error apart. That dust is left out, and the rest scaled to fit. */
    Breakdown breakdown(int clock) {
        Breakdown parts = new Breakdown();
        for (int i = 0; i < OF_MESSAGES; i++) {
            double part = values[clock * WIDTH + 1 + i];
            parts.add(Cause.values()[i], part > 1e-7 * time(clock) ? part : 0);
        }
        return parts.total() == 0 ? parts : new Breakdown().add(parts, time(clock) / parts.total());
    }
}
