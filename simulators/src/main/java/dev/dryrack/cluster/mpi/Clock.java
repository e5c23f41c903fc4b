package dev.dryrack.cluster.mpi;

import dev.dryrack.cluster.fabric.Breakdown;
import dev.dryrack.cluster.fabric.Cause;

/**
 * A clock that remembers what its time went on. One that has to wait for another takes over that one's history, so the
 * last rank to finish holds the critical path.
 */
class Clock {
    private final double[] parts = new double[Cause.OF_MESSAGES];
    private double time;

    final double time() {
        return time;
    }

    final void spend(Cause cause, double duration) {
        time += duration;
        parts[cause.ordinal()] += duration;
    }

    /** Sets the clock to a time, and puts the difference down to the cause. */
    final void advanceTo(Cause cause, double later) {
        parts[cause.ordinal()] += later - time;
        time = later;
    }

    final void copy(Clock other) {
        time = other.time;
        System.arraycopy(other.parts, 0, parts, 0, Cause.OF_MESSAGES);
    }

    final void waitFor(Clock other) {
        if (other.time > time) {
            copy(other);
        }
    }

    /** The engine merges events that are a rounding error apart. That dust is left out, and the rest scaled to fit. */
    final Breakdown breakdown() {
        Breakdown kept = new Breakdown();
        for (int i = 0; i < parts.length; i++) {
            kept.add(Cause.values()[i], parts[i] > 1e-7 * time ? parts[i] : 0);
        }
        return kept.total() == 0 ? kept : new Breakdown().add(kept, time / kept.total());
    }
}
