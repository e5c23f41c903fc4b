package dev.dryrack.openvx.kernel;

import java.util.Arrays;

/** Adds up multiples of runs of samples. Each run is first copied to index 0, so that the loop {@linkplain PointLoop vectorises}. */
final class WeightedSum {
    private final int[] run;
    private final int[] totals;

    WeightedSum(int length) {
        run = new int[length];
        totals = new int[length];
    }

    void add(int[] samples, int from, int weight) {
        if (weight != 0) {
            System.arraycopy(samples, from, run, 0, run.length);
            for (int i = 0; i < run.length; i++) {
                totals[i] += weight * run[i];
            }
        }
    }

    /** Starts again with runs that are a step apart, one for each weight. */
    int[] filter(int[] samples, int from, int step, int[] weights) {
        Arrays.fill(totals, 0);
        for (int tap = 0; tap < weights.length; tap++) {
            add(samples, from + tap * step, weights[tap]);
        }
        return totals;
    }

    int[] totals() {
        return totals;
    }
}
