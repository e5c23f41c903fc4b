package dev.dryrack.analysis.check;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import dev.dryrack.analysis.accuracy.Regime;
import dev.dryrack.analysis.check.fault.Fault;
import dev.dryrack.analysis.check.fault.Faults;
import dev.dryrack.analysis.check.fault.Symptoms;
import dev.dryrack.kind.Simulator;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds causes by simulation: gives the machine each known fault in turn, and keeps those that explain the curve. */
final class Diagnosis {
    /** For a whole check, in the units of {@link Work}: some tens of seconds. Most checks need a hundredth of it. */
    private static final double BUDGET = 3e8;

    private static final double WORK_PER_TRIAL = 1.6e6;
    private static final int MIN_PROBES = 4;
    private static final int MAX_PROBES = 32;

    /** The share of the probes that a fault must put, or leave, inside the band. */
    private static final double ENOUGH = 0.75;

    /** In bands. A point that no fault explains should not choose among them. */
    private static final double WORST_SCORE = 3;

    /** In bands. Misfits that differ by less are equal, and the commoner fault comes first. */
    private static final double TIE = 0.2;

    /** MPI on host buffers and staged copies are too alike from one product to the next. */
    private static final Set<Regime.Model> TELL_PRODUCTS_APART = Set.of(
            Regime.Model.NCCL_NODE,
            Regime.Model.NCCL_NETWORK,
            Regime.Model.DIRECT_COPY,
            Regime.Model.ARITHMETIC,
            Regime.Model.MEMORY_BANDWIDTH);

    /** A machine under trial, and how it does on the blamed and on the other probes. */
    private record Trial(List<Reading> blamed, List<Reading> others) {
        double misfit() {
            return Stream.concat(blamed.stream(), others.stream())
                    .mapToDouble(reading -> Math.min(WORST_SCORE, Math.abs(reading.score())))
                    .average()
                    .orElseThrow();
        }
    }

    /** @param contradictedBy a healthy job that this fault would have slowed too */
    private record Hypothesis(Fault fault, Fault.Form form, Trial trial, Optional<CheckedJob> contradictedBy) {}

    private final CheckBench bench;
    private final Simulator<?, ?> simulator;
    private final Trial healthy;
    private final List<CheckedJob> controls;

    /**
     * @param blamed the readings that decided the verdict, all outside the band
     * @param controls other tests that are not slower
     */
    Diagnosis(CheckBench bench, CheckedJob job, List<Reading> blamed, List<CheckedJob> controls) {
        this.controls = controls;
        this.bench = bench;
        this.simulator = job.simulator();
        Set<Reading> isBlamed = Set.copyOf(blamed);
        List<Reading> others = job.readings().stream()
                .filter(reading -> !isBlamed.contains(reading) && reading.regime() != Regime.UNCHECKED)
                .toList();
        int probes =
                (int) Math.max(MIN_PROBES, Math.min(MAX_PROBES, WORK_PER_TRIAL / bench.cost(simulator, blamed.get(0))));
        List<Reading> otherProbes = spread(others, probes / 2);
        this.healthy = new Trial(spread(blamed, probes - otherProbes.size()), otherProbes);
    }

    /** The likeliest first. If no fault fits, the first cause says so. */
    List<CheckSummary.Cause> causes(List<SlowDevice> suspects) {
        if (bench.spentOnTrials() > BUDGET) {
            return List.of(new CheckSummary.Cause(
                    "No faults were tried",
                    "Earlier jobs used up the simulations that one check may run.",
                    "Check this job by itself.",
                    Json.object()));
        }
        List<String> gpus = suspects.stream()
                .filter(suspect -> suspect.devices().size() == 1)
                .map(suspect -> suspect.devices().get(0))
                .toList();
        Symptoms symptoms = new Symptoms(
                bench.machine(), healthy.blamed.get(0).workload(), Reading.medianSlowdown(healthy.blamed), gpus);
        List<Hypothesis> tried = Faults.ALL.stream()
                .flatMap(fault -> bestForm(fault, symptoms).stream())
                .toList();
        double best = tried.stream()
                .filter(hypothesis -> fits(hypothesis.trial) && hypothesis.contradictedBy.isEmpty())
                .mapToDouble(hypothesis -> hypothesis.trial.misfit())
                .min()
                .orElse(0);
        List<Hypothesis> fitting = tried.stream()
                .filter(hypothesis -> fits(hypothesis.trial))
                .sorted(comparing((Hypothesis hypothesis) -> hypothesis.contradictedBy.isPresent())
                        .thenComparingDouble(hypothesis -> Math.max(best + TIE, hypothesis.trial.misfit())))
                .toList();
        List<CheckSummary.Cause> causes = new ArrayList<>();
        if (fitting.stream().allMatch(hypothesis -> hypothesis.contradictedBy.isPresent())) {
            causes.add(noneFits(tried));
        }
        fitting.forEach(hypothesis -> causes.add(cause(hypothesis, fitting)));
        return causes;
    }

    /** The catalogue machine that explains the readings best, if a healthy one does. */
    Optional<String> lookalike() {

        if (bench.spentOnTrials() > BUDGET
                || !TELL_PRODUCTS_APART.contains(healthy.blamed.get(0).regime().model())) {
            return Optional.empty();
        }
        Catalogue catalogue = new Catalogue(List.of(bench.type()));
        return catalogue.names().stream()
                .filter(name -> !name.equals(bench.machine().name()))
                .map(name -> catalogue.require(name, ""))
                .filter(other -> bench.trial(other, simulator, spread(healthy.blamed, 2))
                        .filter(few -> few.stream().anyMatch(Reading::inBand))
                        .isPresent())
                .flatMap(other -> trial(other)
                        .filter(trial -> fits(trial) && contradiction(other).isEmpty())
                        .map(trial -> Map.entry(other.name(), trial.misfit()))
                        .stream())
                .min(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    private Optional<Hypothesis> bestForm(Fault fault, Symptoms symptoms) {
        return fault.forms(symptoms).stream()
                .flatMap(form -> hypothesis(fault, form).stream())
                .min(comparing((Hypothesis hypothesis) -> !fits(hypothesis.trial))
                        .thenComparingDouble(hypothesis -> hypothesis.trial.misfit()));
    }

    private Optional<Hypothesis> hypothesis(Fault fault, Fault.Form form) {
        Machine faulty = bench.machine().with(form.overrides());
        return trial(faulty)
                .map(trial ->
                        new Hypothesis(fault, form, trial, fits(trial) ? contradiction(faulty) : Optional.empty()));
    }

    /** A control that this machine would explain worse than the healthy one does. */
    private Optional<CheckedJob> contradiction(Machine machine) {
        return controls.stream()
                .filter(control -> {
                    List<Reading> probes = spread(
                            Judgement.ofEachModel(control.readings()).get(0).deciding(), MIN_PROBES);
                    return bench.trial(machine, control.simulator(), probes)
                            .filter(tried -> mostlyWorse(probes, tried))
                            .isPresent();
                })
                .findFirst();
    }

    private static boolean mostlyWorse(List<Reading> before, List<Reading> after) {
        long worse = IntStream.range(0, before.size())
                .filter(i -> Math.abs(after.get(i).score())
                        > Math.max(1, Math.abs(before.get(i).score()) + TIE))
                .count();
        return 2 * worse > before.size();
    }

    private Optional<Trial> trial(Machine machine) {
        return bench.trial(machine, simulator, healthy.blamed)
                .flatMap(blamed ->
                        bench.trial(machine, simulator, healthy.others).map(others -> new Trial(blamed, others)));
    }

    private boolean fits(Trial trial) {
        return inBand(trial.blamed) >= ENOUGH * trial.blamed.size()
                && inBand(trial.others) >= Math.floor(ENOUGH * inBand(healthy.others));
    }

    private CheckSummary.Cause cause(Hypothesis hypothesis, List<Hypothesis> fitting) {
        Trial trial = hypothesis.trial;
        int probes = trial.blamed.size() + trial.others.size();
        Reading example = healthy.blamed.get(0);
        String evidence = ("With %s, the model puts %d of the %s tried inside the band, against %d without."
                        + " At %s it gives %s in place of %s, and %s was measured.")
                .formatted(
                        hypothesis.form.description(),
                        inBand(trial.blamed) + inBand(trial.others),
                        Words.count(probes, "point"),
                        inBand(healthy.others),
                        Words.place(example),
                        Words.quantity(trial.blamed.get(0).expected(), example.metric()),
                        Words.quantity(example.expected(), example.metric()),
                        Words.quantity(example.measured(), example.metric()));
        List<String> twins = fitting.stream()
                .filter(other ->
                        !other.equals(hypothesis) && other.contradictedBy.isEmpty() && alike(other.trial, trial))
                .map(other -> Names.quote(other.fault.name()))
                .toList();
        if (hypothesis.contradictedBy.isPresent()) {
            evidence += " But on the same hardware it would also slow "
                    + hypothesis.contradictedBy.get().name() + ", which is not slow.";
        } else if (!twins.isEmpty()) {
            evidence += " These measurements cannot tell it apart from: " + String.join(", ", twins) + ".";
        }
        return new CheckSummary.Cause(
                hypothesis.fault.name(), evidence, hypothesis.fault.remedy(), hypothesis.form.overrides());
    }

    /** Two curves that are nowhere a band apart differ by less than the model's own error. */
    private static boolean alike(Trial one, Trial other) {
        return alike(one.blamed, other.blamed) && alike(one.others, other.others);
    }

    private static boolean alike(List<Reading> one, List<Reading> other) {
        return IntStream.range(0, one.size())
                .allMatch(i -> Math.abs(one.get(i).score() - other.get(i).score()) < 1);
    }

    private CheckSummary.Cause noneFits(List<Hypothesis> tried) {
        String evidence = tried.isEmpty()
                ? "None of the known faults applies to this kind of run."
                : "None of these explains all the measurements: "
                        + tried.stream()
                                .map(hypothesis -> Names.quote(hypothesis.fault.name()))
                                .collect(joining(", ")) + ".";
        evidence += tried.stream()
                .min(comparingDouble(hypothesis -> hypothesis.trial.misfit()))
                .filter(nearest -> !fits(nearest.trial) && nearest.trial.misfit() < healthy.misfit())
                .map(nearest -> " The nearest is %s, and the slow points are %s than that."
                        .formatted(
                                nearest.form.description(), Words.pace(Reading.medianSlowdown(nearest.trial.blamed))))
                .orElse("");
        return new CheckSummary.Cause(
                "No known fault fits",
                evidence,
                "Make sure that the machine describes this hardware, and that nothing else was running. Then test"
                        + " fewer parts at a time: one node, or one pair. There may be two faults at once.",
                Json.object());
    }

    private static long inBand(List<Reading> readings) {
        return readings.stream().filter(Reading::inBand).count();
    }

    /** At most so many, evenly spaced from the first to the last. */
    private static List<Reading> spread(List<Reading> readings, int most) {
        return readings.size() <= most
                ? readings
                : IntStream.range(0, most)
                        .mapToObj(i -> readings.get(i * (readings.size() - 1) / (most - 1)))
                        .toList();
    }
}
