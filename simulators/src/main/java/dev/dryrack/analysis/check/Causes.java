package dev.dryrack.analysis.check;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.dryrack.analysis.check.fault.Clue;
import dev.dryrack.analysis.check.fault.Fault;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A diagnosis in words: the likeliest causes in order, and what would tell the first ones apart. */
record Causes(List<CheckSummary.Cause> list, Optional<CheckSummary.NextStep> nextStep) {
    private static final int MAX_LISTED = 5;

    /** Beside the first cause's weight: what is too light to list, and what is too heavy to be told from it. */
    private static final double NEGLIGIBLE = 0.01;

    private static final double RIVAL = 0.25;

    /** The weight of a fault that Dryrack does not know: rare, and as likely at any slowdown. */
    private static final double UNKNOWN = 0.001;

    static Causes notSought() {
        return new Causes(
                List.of(unknown(
                        "No faults were tried",
                        "Earlier jobs used up the simulations that one check may run.",
                        "Check this job by itself.")),
                Optional.empty());
    }

    static Causes of(List<Hypothesis> weighed, Trial healthy) {
        List<Hypothesis> ranked = weighed.stream()
                .sorted(comparing(Hypothesis::leads)
                        .thenComparingDouble(Hypothesis::weight)
                        .reversed())
                .toList();
        boolean shown = !ranked.isEmpty() && ranked.get(0).leads();
        double top = ranked.isEmpty() ? 0 : ranked.get(0).weight();
        List<Hypothesis> rivals = shown || top < UNKNOWN
                ? List.of()
                : ranked.stream()
                        .limit(MAX_LISTED)
                        .filter(one -> one.weight() >= RIVAL * top)
                        .toList();
        List<CheckSummary.Cause> causes = new ArrayList<>();
        if (!shown && top < UNKNOWN) {
            causes.add(noneFits(ranked));
        }
        ranked.stream()
                .filter(one -> one.clue().bearing() == Clue.Bearing.SHOWS
                        || one.weight() >= NEGLIGIBLE * Math.max(top, UNKNOWN))
                .limit(MAX_LISTED - causes.size())
                .forEach(one -> causes.add(cause(one, rivals, healthy)));
        return new Causes(causes, rivals.size() < 2 ? Optional.empty() : nextStep(rivals));
    }

    /** The command that speaks to the most weight among the rivals. */
    private static Optional<CheckSummary.NextStep> nextStep(List<Hypothesis> rivals) {
        return rivals.stream()
                .collect(groupingBy(one -> one.fault().traits().command(), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .max(comparingDouble(entry -> entry.getValue().stream()
                        .mapToDouble(Hypothesis::weight)
                        .sum()))
                .map(entry -> new CheckSummary.NextStep(
                        "These measurements do not tell %s apart. This confirms or rules out %s."
                                .formatted(names(rivals), names(entry.getValue())),
                        entry.getKey()));
    }

    private static CheckSummary.Cause cause(Hypothesis hypothesis, List<Hypothesis> rivals, Trial healthy) {
        List<String> sentences = new ArrayList<>();
        String quote = hypothesis.clue().quote();
        if (quote != null) {
            sentences.add((hypothesis.clue().bearing() == Clue.Bearing.SHOWS
                            ? "The log shows it, at "
                            : "The log hints at it, at ")
                    + quote);
        }
        sentences.add(hypothesis
                .best()
                .map(best -> simulated(best, healthy))
                .orElse("It is not simulated, and could make a run %s."
                        .formatted(Words.pace(Reading.medianSlowdown(healthy.blamed())))));
        hypothesis
                .contradictedBy()
                .ifPresent(control -> sentences.add(
                        "But on the same hardware it would also slow " + control.name() + ", which is not slow."));
        Fault fault = hypothesis.fault();
        List<Hypothesis> others =
                rivals.stream().filter(rival -> !rival.fault().equals(fault)).toList();
        if (!others.isEmpty() && others.size() < rivals.size()) {
            sentences.add("These measurements cannot tell it apart from " + names(others) + ".");
        }
        return new CheckSummary.Cause(
                fault.traits().id(),
                fault.name(),
                String.join(
                                quote == null ? " " : "\n",
                                sentences.get(0),
                                String.join(" ", sentences.subList(1, sentences.size())))
                        .strip(),
                fault.remedy(),
                hypothesis.best().map(best -> best.form().overrides()).orElseGet(Json::object),
                quote,
                fault.traits().command());
    }

    private static String simulated(Hypothesis.Tried best, Trial healthy) {
        Trial trial = best.trial();
        Reading example = healthy.blamed().get(0);
        return ("With %s, the model puts %d of the %s tried inside the band, against %d without."
                        + " At %s it gives %s in place of %s, and %s was measured.")
                .formatted(
                        best.form().description(),
                        trial.inBand(),
                        Words.count(trial.size(), "point"),
                        healthy.inBand(),
                        Words.place(example),
                        Words.quantity(trial.blamed().get(0).expected(), example.metric()),
                        Words.quantity(example.expected(), example.metric()),
                        Words.quantity(example.measured(), example.metric()));
    }

    private static CheckSummary.Cause noneFits(List<Hypothesis> ranked) {
        return unknown(
                "No known fault fits",
                ranked.isEmpty()
                        ? "None of the known faults applies to this kind of run."
                        : "None of these explains the measurements: " + names(ranked) + ".",
                "Make sure that the machine describes this hardware, and that nothing else was running. Then test"
                        + " fewer parts at a time: one node, or one pair. There may be two faults at once.");
    }

    private static CheckSummary.Cause unknown(String name, String evidence, String remedy) {
        return new CheckSummary.Cause("unknown", name, evidence, remedy, Json.object(), null, null);
    }

    private static String names(List<Hypothesis> hypotheses) {
        return hypotheses.stream().map(one -> Names.quote(one.fault().name())).collect(joining(", "));
    }
}
