package dev.dryrack.analysis.check;

import java.util.List;

/** How a machine does on the readings that were blamed, and on some of the others. */
record Trial(List<Reading> blamed, List<Reading> others) {
    /** The share of the probes that a machine must put, or leave, inside the band to fit. */
    private static final double ENOUGH = 0.75;

    /** In bands. A point that no fault explains should not choose among them. */
    private static final double WORST_SCORE = 3;

    boolean fits(Trial healthy) {
        return inBand(blamed) >= ENOUGH * blamed.size()
                && inBand(others) >= Math.floor(ENOUGH * inBand(healthy.others));
    }

    /** The logarithm of how much this machine slows the blamed points, beside the healthy one. */
    double effect(Trial healthy) {
        return Math.log(Reading.medianSlowdown(healthy.blamed) / Reading.medianSlowdown(blamed));
    }

    /** The mean distance of the blamed points, as a logarithm. */
    double residual() {
        return blamed.stream()
                .mapToDouble(reading -> Math.abs(Math.log(reading.slowdown())))
                .average()
                .orElseThrow();
    }

    /** The mean square distance of the others, in bands. */
    double othersMisfit() {
        return others.stream()
                .mapToDouble(reading -> Math.pow(Math.min(WORST_SCORE, Math.abs(reading.score())), 2))
                .average()
                .orElse(0);
    }

    int size() {
        return blamed.size() + others.size();
    }

    long inBand() {
        return inBand(blamed) + inBand(others);
    }

    private static long inBand(List<Reading> readings) {
        return readings.stream().filter(Reading::inBand).count();
    }
}
