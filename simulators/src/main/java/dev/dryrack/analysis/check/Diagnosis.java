package dev.dryrack.analysis.check;

import static java.util.Comparator.comparingDouble;

import dev.dryrack.analysis.accuracy.Regime;
import dev.dryrack.analysis.check.fault.Clue;
import dev.dryrack.analysis.check.fault.Fault;
import dev.dryrack.analysis.check.fault.Faults;
import dev.dryrack.analysis.check.fault.Symptoms;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Weighs the known faults against a slow run, by Bayes' rule. A fault's weight is how common it is, times how likely
 * the measurements are with it, times what the log says of it.
 *
 * <p>The likelihood is by simulation, as a mean over the fault's severities. Half the ports cost a factor that is
 * known closely, so that fault wins where the factor is just that, and loses elsewhere. What ACS costs differs from
 * board to board, so it is never far from the lead, and never sure.
 */
final class Diagnosis {
    /** For a whole check, in the units of {@link Work}: some tens of seconds. Most checks need a hundredth of it. */
    private static final double BUDGET = 3e8;

    private static final double WORK_PER_TRIAL = 1.6e6;
    private static final int MIN_PROBES = 4;
    private static final int MAX_PROBES = 16;

    /** A band is about a 90th percentile, which is this many standard deviations. */
    private static final double DEVIATIONS_IN_BAND = 1.645;

    /** As logarithms: the least that the model is off by, and the least that counts as an effect. */
    private static final double MIN_ERROR = 0.08;

    private static final double MIN_EFFECT = 0.04;

    /** A fault that the log shows leads unless it gives less than this share of the slowdown's logarithm. */
    private static final double MIN_SHARE = 0.25;

    private static final double HINTED = 4;
    private static final double CONTRADICTED = 0.05;

    /** Times are erratic where the larger sizes' slowdowns jump about by this factor. */
    private static final double ERRATIC = 1.25;

    /** MPI on host buffers and staged copies are too alike from one product to the next. */
    private static final Set<Regime.Model> TELL_PRODUCTS_APART = Set.of(
            Regime.Model.NCCL_NODE,
            Regime.Model.NCCL_NETWORK,
            Regime.Model.DIRECT_COPY,
            Regime.Model.ARITHMETIC,
            Regime.Model.MEMORY_BANDWIDTH);

    private final CheckedJob job;
    private final JobVerdict jobVerdict;
    private final MachineModel model;
    private final Trial healthy;
    private final List<CheckedJob> controls;

    /**
     * @param jobVerdict one that blames some readings
     * @param controls other tests that are not slower
     */
    Diagnosis(CheckedJob job, JobVerdict jobVerdict, List<CheckedJob> controls) {
        this.job = job;
        this.jobVerdict = jobVerdict;
        this.model = job.model();
        this.controls = controls.stream()
                .filter(control -> Objects.equals(control.machine(), job.machine()))
                .toList();
        List<Reading> blamed = jobVerdict.blamed();
        Set<Reading> isBlamed = Set.copyOf(blamed);
        List<Reading> others = job.readings().stream()
                .filter(reading -> !isBlamed.contains(reading) && reading.regime() != Regime.UNCHECKED)
                .toList();
        int probes = (int) Math.max(
                MIN_PROBES, Math.min(MAX_PROBES, WORK_PER_TRIAL / model.cost(job.simulator(), blamed.get(0))));
        List<Reading> otherProbes = spread(others, probes / 2);
        this.healthy = new Trial(spread(blamed, probes - otherProbes.size()), otherProbes);
    }

    Causes causes() {
        if (model.spentOnTrials() > BUDGET) {
            return Causes.notSought();
        }
        List<String> gpus = jobVerdict.confirmed().stream()
                .filter(suspect -> suspect.devices().size() == 1)
                .map(suspect -> suspect.devices().get(0))
                .toList();
        Symptoms symptoms = new Symptoms(
                model.machine(),
                healthy.blamed().get(0).workload(),
                Reading.medianSlowdown(healthy.blamed()),
                isErratic(),
                gpus,
                job.evidence());
        return Causes.of(
                Faults.ALL.stream()
                        .flatMap(fault -> weigh(fault, symptoms).stream())
                        .toList(),
                healthy);
    }

    /** A fault of the hardware gives a smooth curve, whose slowdown keeps its direction from one size to the next. */
    private boolean isErratic() {
        List<Reading> curve = jobVerdict.deciding();
        long turns = IntStream.range(2, curve.size())
                .filter(i -> {
                    double middle = curve.get(i - 1).slowdown();
                    double left = curve.get(i - 2).slowdown();
                    double right = curve.get(i).slowdown();
                    return middle > ERRATIC * Math.max(left, right) || ERRATIC * middle < Math.min(left, right);
                })
                .count();
        return turns > 0
                && curve.get(0).workload().ends().isEmpty()
                && curve.get(0).bytes() > 0;
    }

    private Optional<Hypothesis> weigh(Fault fault, Symptoms symptoms) {
        Clue clue = fault.clue(symptoms);
        if (clue.bearing() == Clue.Bearing.RULES_OUT) {
            return Optional.empty();
        }
        List<Hypothesis.Tried> tried = fault.forms(symptoms).stream()
                .flatMap(form -> trial(readings -> model.trial(form.overrides(), job.simulator(), readings))
                        .filter(trial -> trial.effect(healthy) > MIN_EFFECT)
                        .map(trial -> new Hypothesis.Tried(form, trial, likelihood(fault, trial)))
                        .stream())
                .toList();
        double unsimulated = fault.likelihoodBesides(symptoms);
        if (tried.isEmpty() && unsimulated == 0) {
            return Optional.empty();
        }
        Optional<Hypothesis.Tried> best = tried.stream().max(comparingDouble(Hypothesis.Tried::likelihood));
        Optional<CheckedJob> contradiction = best.flatMap(one ->
                contradiction((control, probes) -> model.trial(one.form().overrides(), control.simulator(), probes)));
        double likelihood = meanLikelihood(tried) + unsimulated;
        boolean largeEnough = unsimulated > 0
                || tried.stream()
                        .anyMatch(one -> one.trial().effect(healthy) > MIN_SHARE * Math.log(symptoms.slowdown()));
        double weight = fault.traits().share()
                * fault.commonnessIn(symptoms)
                * likelihood
                * (clue.bearing() == Clue.Bearing.NONE ? 1 : HINTED)
                * (contradiction.isPresent() ? CONTRADICTED : 1);
        return Optional.of(new Hypothesis(
                fault, clue, best, weight, clue.bearing() == Clue.Bearing.SHOWS && largeEnough, contradiction));
    }

    /** The second severity is taken to be half as common as the first, the third a third, and so on. */
    private static double meanLikelihood(List<Hypothesis.Tried> severities) {
        double sum = 0;
        double weights = 0;
        for (int i = 0; i < severities.size(); i++) {
            sum += severities.get(i).likelihood() / (i + 1);
            weights += 1.0 / (i + 1);
        }
        return severities.isEmpty() ? 0 : sum / weights;
    }

    /** A density over the slowdown's logarithm: Student's t with four degrees of freedom, since models are sometimes far off. */
    private double likelihood(Fault fault, Trial trial) {
        double error = Math.hypot(
                Math.max(MIN_ERROR, Math.log(healthy.blamed().get(0).band()) / DEVIATIONS_IN_BAND),
                fault.traits().vagueness() * trial.effect(healthy));
        double density = 0.375 * Math.pow(1 + Math.pow(trial.residual() / error, 2) / 4, -2.5) / error;
        // The other points count as one more measurement, which can only speak against it or mildly for it.
        return density * Math.min(2, Math.exp(healthy.othersMisfit() - trial.othersMisfit()));
    }

    /** The catalogue machine that explains the readings best, if a healthy one does. */
    Optional<String> lookalike() {
        if (model.spentOnTrials() > BUDGET
                || !TELL_PRODUCTS_APART.contains(
                        healthy.blamed().get(0).regime().model())) {
            return Optional.empty();
        }
        return model.siblings()
                .filter(other -> model.trial(other, job.simulator(), spread(healthy.blamed(), 2))
                        .filter(few -> few.stream().anyMatch(Reading::inBand))
                        .isPresent())
                .flatMap(other -> trial(readings -> model.trial(other, job.simulator(), readings))
                        .filter(trial -> trial.fits(healthy)
                                && contradiction((control, probes) -> model.trial(other, control.simulator(), probes))
                                        .isEmpty())
                        .map(trial -> Map.entry(other.name(), trial.residual()))
                        .stream())
                .min(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    private Optional<Trial> trial(Function<List<Reading>, Optional<List<Reading>>> machine) {
        return machine.apply(healthy.blamed())
                .flatMap(blamed -> machine.apply(healthy.others()).map(others -> new Trial(blamed, others)));
    }

    /** A control that a machine would explain worse than the healthy one does. */
    private Optional<CheckedJob> contradiction(BiFunction<CheckedJob, List<Reading>, Optional<List<Reading>>> machine) {
        return controls.stream()
                .filter(control -> {
                    List<Reading> probes = spread(
                            CurveVerdict.ofEachModel(control.readings()).get(0).deciding(), MIN_PROBES);
                    return machine.apply(control, probes)
                            .filter(tried -> mostlyWorse(probes, tried))
                            .isPresent();
                })
                .findFirst();
    }

    private static boolean mostlyWorse(List<Reading> before, List<Reading> after) {
        long worse = IntStream.range(0, before.size())
                .filter(i -> Math.abs(after.get(i).score())
                        > Math.max(1, Math.abs(before.get(i).score()) + 0.2))
                .count();
        return 2 * worse > before.size();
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
