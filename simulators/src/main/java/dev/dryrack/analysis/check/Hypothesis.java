package dev.dryrack.analysis.check;

import dev.dryrack.analysis.check.fault.Clue;
import dev.dryrack.analysis.check.fault.Fault;
import java.util.Optional;

/**
 * A fault, weighed against a slow run.
 *
 * @param best its severity that fits best, if it was simulated
 * @param weight in proportion to its probability
 * @param leads whether the log shows it, and it is large enough to be the answer
 * @param contradictedBy a healthy job that it would have slowed too
 */
record Hypothesis(
        Fault fault,
        Clue clue,
        Optional<Tried> best,
        double weight,
        boolean leads,
        Optional<CheckedJob> contradictedBy) {

    record Tried(Fault.Form form, Trial trial, double likelihood) {}
}
