package dev.dryrack.analysis.calibration;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.kind.Analysis;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Findings;
import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.machine.Calibrated;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineType;
import dev.dryrack.machine.Source;
import dev.dryrack.prediction.Predictor;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * The job kind {@code calibration}. It fits twice: once without the largest runs, to learn how well this machine can be
 * predicted beyond its measurements, and once with everything.
 */
public final class Calibration implements Analysis<CalibrationSpec> {
    record Details(@Doc("What was measured, with its unit.") String metric) {}

    private static final Metric RATIO =
            new Metric("ratio", "", Metric.Better.LOWER, "Measured over what the fitted machine gives.");
    private static final Metric RATIO_BEFORE =
            new Metric("ratioBefore", "", Metric.Better.LOWER, "Measured over what the machine gave before.");

    private static final Metric MEASURED =
            new Metric("measured", "", Metric.Better.LOWER, "In the unit that the point's details name.");
    private static final Metric EXPECTED =
            new Metric("expected", "", Metric.Better.LOWER, "What the fitted machine gives, in the same unit.");

    /** For each fit, in the units of {@link Work}: some tens of seconds. */
    private static final double BUDGET = 7e7;

    /** Errors beyond these mean that the model is of something else. Busy production clusters stay within both. */
    private static final double FAILING_MEDIAN = 0.5;

    private static final double FAILING_TAIL = 2.5;

    private static final int MAX_OBSERVATIONS = 5000;

    private final Map<String, Simulator<?, ?>> simulators;

    /** @param kinds whose simulators' measurements it can fit to */
    public Calibration(List<JobKind<?>> kinds) {
        simulators = Simulator.among(kinds);
    }

    @Override
    public String name() {
        return "calibration";
    }

    @Override
    public String description() {
        return "Fits a machine to measurements, and saves it as a new version.";
    }

    @Override
    public Class<CalibrationSpec> specType() {
        return CalibrationSpec.class;
    }

    @Override
    public Optional<Class<? extends Record>> detailsType() {
        return Optional.of(Details.class);
    }

    @Override
    public Class<? extends Record> summaryType() {
        return CalibrationSummary.class;
    }

    @Override
    public List<Metric> metrics() {
        return List.of(RATIO, RATIO_BEFORE, MEASURED, EXPECTED);
    }

    @Override
    public List<String> jobs(CalibrationSpec spec) {
        return spec.jobs();
    }

    @Override
    public Optional<String> savesAs(CalibrationSpec spec) {
        return Optional.of(spec.name());
    }

    @Override
    public Findings analyse(Machine machine, CalibrationSpec spec, List<Measurements> measurements, Context context) {
        MachineType<?> type = simulators.values().stream()
                .map(Simulator::machineType)
                .filter(family -> family.name().equals(machine.type()))
                .findFirst()
                .orElseThrow();
        Evaluator evaluator = new Evaluator(type, context);
        Machine base = prepared(machine, measurements);
        Set<String> warnings = new LinkedHashSet<>();
        List<Observation> observations = observations(measurements, new Predictor(base, type), warnings);
        List<Outcome> before = evaluator.outcomes(base, observations);

        Errors leftOut = withLargestLeftOut(evaluator, base, observations, spec);
        Fit fit = Fit.of(evaluator, base, observations, BUDGET);
        List<Outcome> physical = evaluator.outcomes(fit.machine(), observations);
        List<Calibrated.Correction> curves =
                spec.corrections() ? CorrectionFit.curves(observations, physical) : List.of();
        List<Outcome> after = evaluator.outcomes(withCurves(fit, curves), observations);
        var errors = new CalibrationSummary.Stages(
                Errors.of(observations, before),
                Errors.of(observations, physical),
                Errors.of(observations, after),
                leftOut);
        Optional<String> failure = failure(errors);
        Machine calibrated = with(
                fit,
                new Calibrated(
                        CorrectionFit.covers(observations),
                        curves,
                        leftOut == null ? null : leftOut.p90(),
                        errors.after().p90(),
                        failure.isPresent(),
                        Doubts.of(fit, Knob.ofOneMachine(fit.machine(), type))));
        if (leftOut == null && !curves.isEmpty()) {
            warnings.add("there is one scale of each workload, so the correction curves play those runs back: the error"
                    + " as saved says nothing of how well it predicts");
        }

        Changes changes = Changes.of(base, fit, Knob.ofOneMachine(base, type), warnings);
        Map<String, Source> sources = new LinkedHashMap<>(changes.sources());
        sources.put(
                "/" + Calibrated.FIELD,
                new Source(Source.Known.FITTED, "From " + observations.size() + " measured points."));
        var summary = new CalibrationSummary(
                failure.isPresent(),
                machine.reference(),
                errors,
                changes.parameters(),
                changes.unfixed(),
                changes.algorithms(),
                Stream.concat(failure.stream(), warnings.stream()).toList(),
                null);
        List<Findings.Row> rows = IntStream.range(0, after.size())
                .mapToObj(i -> row(observations.get(i), before.get(i), after.get(i)))
                .toList();
        return new Findings(
                rows,
                summary,
                calibrated
                        .withSources(sources)
                        .named(
                                spec.name(),
                                1,
                                (failure.isPresent() ? "The fit failed. " : "") + machine.reference()
                                        + ", calibrated on " + observations.size() + " measured points."));
    }

    /** Curves can play any one run back, so the model alone must come near too. */
    private static Optional<String> failure(CalibrationSummary.Stages errors) {
        boolean failed = Stream.of(errors.physical(), errors.after())
                .anyMatch(error -> error.median() > FAILING_MEDIAN || error.p90() > FAILING_TAIL);
        return failed
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "the fit failed: the fitted model is off by %.0f%% in the median, and by over %.0f%% at one point in"
                                + " ten. Start from a machine more like the real one, or look for a fault in the runs",
                        100 * errors.physical().median(),
                        100 * errors.physical().p90()))
                : Optional.empty();
    }

    /** Without any earlier calibration's curves, and for a cluster with room for the measured ranks. */
    private static Machine prepared(Machine machine, List<Measurements> measurements) {
        ObjectNode patch = Json.object().putNull(Calibrated.FIELD);
        if (machine.type().equals(Cluster.TYPE.name())) {
            // The fit runs at rounds fidelity, and predictions should be made by the model that was fitted.
            patch.put("preferRounds", true);
            int ranks = measurements.stream()
                    .flatMap(job -> job.samples().stream())
                    .mapToInt(sample -> sample.spec().path("ranksPerNode").asInt(1))
                    .max()
                    .orElse(1);
            if (ranks > machine.hardware().at("/node/cores").asInt(Integer.MAX_VALUE)) {
                patch.withObject("node").put("cores", ranks);
            }
        }
        return machine.with(patch);
    }

    private List<Observation> observations(List<Measurements> measurements, Predictor predictor, Set<String> warnings) {
        List<Observation> observations = new ArrayList<>();
        for (Measurements job : measurements) {
            for (Measurements.Sample sample : job.samples()) {
                try {
                    if (sample.warnings().contains(Measurements.MARKED_WRONG)) {
                        throw new InvalidInputException("", Measurements.MARKED_WRONG);
                    }
                    Observation.of(job, sample, requireNonNull(simulators.get(job.kind())))
                            .ifPresent(observation -> {
                                predictor.estimate(observation.simulator(), observation.spec());
                                observations.add(observation);
                            });
                } catch (InvalidInputException e) {
                    warnings.add("left out points of " + Names.quote(job.name()) + ": " + e.getMessage());
                }
            }
        }
        if (observations.isEmpty()) {
            throw new InvalidInputException(
                    "/spec/jobs",
                    "this machine can run none of the measured points; "
                            + warnings.stream().findFirst().orElse("there are none"));
        }
        if (observations.size() > MAX_OBSERVATIONS) {
            throw new InvalidInputException(
                    "/spec/jobs",
                    "expected at most " + MAX_OBSERVATIONS + " measured points, but found " + observations.size());
        }
        return observations;
    }

    /** The error on each workload's largest run, of a fit to the rest; null if no workload was run at two scales. */
    private static @Nullable Errors withLargestLeftOut(
            Evaluator evaluator, Machine base, List<Observation> observations, CalibrationSpec spec) {
        Map<List<Object>, LongSummaryStatistics> scales = observations.stream()
                .collect(Collectors.groupingBy(Observation::group, Collectors.summarizingLong(Observation::ranks)));
        Predicate<Observation> isLargest = observation -> {
            LongSummaryStatistics ranks = requireNonNull(scales.get(observation.group()));
            return observation.ranks() == ranks.getMax() && ranks.getMin() < ranks.getMax();
        };
        List<Observation> largest = observations.stream().filter(isLargest).toList();
        if (largest.isEmpty()) {
            return null;
        }
        List<Observation> rest =
                observations.stream().filter(isLargest.negate()).toList();
        Fit blind = Fit.of(evaluator, base, rest, BUDGET / 2);
        List<Calibrated.Correction> curves =
                spec.corrections() ? CorrectionFit.curves(rest, evaluator.outcomes(blind.machine(), rest)) : List.of();
        return Errors.of(largest, evaluator.outcomes(withCurves(blind, curves), largest));
    }

    private static Machine withCurves(Fit fit, List<Calibrated.Correction> curves) {
        return with(fit, new Calibrated(List.of(), curves, null, null, false, List.of()));
    }

    private static Machine with(Fit fit, Calibrated calibration) {
        return fit.machine().with(Json.object().set(Calibrated.FIELD, Binder.write(Calibrated.class, calibration)));
    }

    private static Findings.Row row(Observation observation, Outcome before, Outcome after) {
        Metric metric = observation.metric();
        double expected = after.metric(metric.name());
        Outcome.Builder outcome = Outcome.builder()
                .metric(RATIO, observation.value() / expected)
                .metric(RATIO_BEFORE, observation.value() / before.metric(metric.name()))
                .bottleneck(after.bottleneck())
                .details(new Details(metric.heading()))
                .metric(MEASURED, observation.value())
                .metric(EXPECTED, expected);
        return new Findings.Row(
                Json.object().put("job", observation.job()).setAll(observation.params()), outcome.build());
    }
}
