package dev.dryrack.analysis.compare;

import dev.dryrack.kind.Metric;

/** Says which of two values of a metric is better. */
record Scale(Metric metric, double tolerance) {

    /** {@code WORSE} or {@code BETTER} by more than the tolerance, or else {@code SAME}. */
    Standing judge(double value, double reference) {
        if (Math.abs(value - reference) <= tolerance * Math.abs(reference)) {
            return Standing.SAME;
        }
        return better(value, reference) ? Standing.BETTER : Standing.WORSE;
    }

    boolean better(double value, double other) {
        return metric.better() == Metric.Better.LOWER ? value < other : value > other;
    }
}
