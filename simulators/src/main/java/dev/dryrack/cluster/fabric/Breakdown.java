package dev.dryrack.cluster.fabric;

/** A time in microseconds, as a running sum by cause. */
public final class Breakdown {
    private static final Cause[] CAUSES = Cause.values();

    private final double[] parts = new double[CAUSES.length];

    public Breakdown add(Cause cause, double time) {
        parts[cause.ordinal()] += time;
        return this;
    }

    public Breakdown add(Breakdown other, double times) {
        for (int i = 0; i < parts.length; i++) {
            parts[i] += other.parts[i] * times;
        }
        return this;
    }

    public double of(Cause cause) {
        return parts[cause.ordinal()];
    }

    public double total() {
        double total = 0;
        for (double part : parts) {
            total += part;
        }
        return total;
    }

    public Cause largest() {
        Cause largest = CAUSES[0];
        for (Cause cause : CAUSES) {
            largest = of(cause) > of(largest) ? cause : largest;
        }
        return largest;
    }

    /** The longer of the two, or this one on a tie. */
    public Breakdown orLonger(Breakdown other) {
        return other.total() > total() ? other : this;
    }
}
