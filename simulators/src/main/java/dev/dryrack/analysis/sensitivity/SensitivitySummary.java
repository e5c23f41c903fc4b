package dev.dryrack.analysis.sensitivity;

import dev.dryrack.schema.Doc;
import java.util.List;

@Doc("Which of a machine's parameters decide a point.")
public record SensitivitySummary(
        @Doc("The finding in a sentence or two.") String headline,
        String job,
        int point,
        @Doc("As NAME@VERSION.") String machine,
        @Doc("The point's, in microseconds.") double time,

        @Doc("Those that bear on it, the largest effect first.")
        List<Effect> parameters,

        @Doc(
                "Whole numbers below ten, which have no slope, and what the next one up does. Those with an effect below 0.5% are left out.")
        List<CountStep> counts,

        @Doc("How many parameters were tried.") int tried) {

    public record Effect(
            @Doc("Its JSON pointer in the machine.") String parameter,
            String value,
            @Doc("d ln(time) / d ln(parameter).") double elasticity,
            @Doc(KNOWN) String known) {}

    public record CountStep(
            String parameter,
            long from,
            long to,

            @Doc("The time with the larger count over the point's.")
            double timeRatio,

            @Doc(KNOWN) String known) {}

    static final String KNOWN =
            "datasheet, measured, fitted or assumed, as the machine's sources say; else given or default.";
}
