package dev.dryrack.analysis.sensitivity;

import static java.util.Objects.requireNonNull;

import dev.dryrack.analysis.accuracy.ModelError;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Findings;
import dev.dryrack.kind.Inquiry;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.Source;
import dev.dryrack.prediction.Predictor;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The job kind {@code sensitivity}. Each parameter is moved a twentieth up and down, and its elasticity is the slope
 * between the two on logarithmic axes. A step that is 1 us of latency and 3 us of bytes has 0.25 for the latency, and
 * -0.75 for the bandwidth.
 */
public final class Sensitivity implements Inquiry<SensitivitySpec> {
    private static final Metric ELASTICITY = new Metric(
            "elasticity",
            "",
            Metric.Better.LOWER,
            "d ln(time) / d ln(parameter): at -1, 1% more of it saves 1% of the time.");
    private static final String ASSUMED = Names.of(Source.Known.ASSUMED);

    /** Slopes on the two sides that differ by more than this are a threshold or a change of bottleneck, and no curve. */
    private static final double KINK = 0.2;

    private static final double WORTH_SAYING = 0.005;

    private record Slope(SensitivitySummary.Effect effect, double below, double above) {}

    @Override
    public String name() {
        return "sensitivity";
    }

    @Override
    public String description() {
        return "Ranks a machine's parameters by their effect on a simulated point, and marks those that are only assumed.";
    }

    @Override
    public Class<SensitivitySpec> specType() {
        return SensitivitySpec.class;
    }

    @Override
    public Class<? extends Record> summaryType() {
        return SensitivitySummary.class;
    }

    @Override
    public List<Metric> metrics() {
        return List.of(ELASTICITY);
    }

    @Override
    public Optional<PointRef> subject(SensitivitySpec spec) {
        return Optional.of(new PointRef(spec.job(), spec.point()));
    }

    @Override
    public Findings inquire(SensitivitySpec spec, @Nullable Subject subject, Catalogue catalogue, Context context) {
        Machine machine = requireNonNull(subject).machine();
        var point = new Perturbations(subject, context);
        List<Parameter> all = point.parameters();
        List<Slope> slopes = point
                .suspects(all.stream().filter(one -> !one.isSmallCount()).toList(), 0)
                .stream()
                .flatMap(parameter -> slope(point, parameter, machine).stream())
                .sorted(Comparator.comparingDouble(
                        slope -> -Math.abs(slope.effect().elasticity())))
                .toList();
        List<SensitivitySummary.CountStep> counts = all.stream()
                .filter(one -> one.isSmallCount() && !one.isInList())
                .flatMap(count -> step(point, count, machine).stream())
                .toList();
        ModelError error =
                ModelError.of(new Predictor(machine, subject.simulator().machineType())
                        .workload(subject.simulator(), subject.spec()));
        List<SensitivitySummary.Effect> effects =
                slopes.stream().map(Slope::effect).toList();
        return new Findings(
                slopes.stream().map(Sensitivity::row).toList(),
                new SensitivitySummary(
                        headline(effects) + " " + error.basis(),
                        spec.job(),
                        spec.point(),
                        machine.reference(),
                        point.time(),
                        effects,
                        counts,
                        all.size()),
                null);
    }

    /** From one side alone where the other is no valid machine, as above an efficiency of 1. */
    private static Optional<Slope> slope(Perturbations point, Parameter parameter, Machine machine) {
        double rise = 0;
        double run = 0;
        List<Double> sides = new ArrayList<>();
        for (Parameter moved : List.of(parameter.times(1 / Perturbations.STEP), parameter.times(Perturbations.STEP))) {
            Optional<Double> change = point.logRatio(List.of(moved));
            if (change.isPresent()) {
                double step = Math.log(moved.amount() / parameter.amount());
                sides.add(change.get() / step);
                rise += change.get() * Math.signum(step);
                run += Math.abs(step);
            }
        }
        if (sides.stream().allMatch(side -> side == 0)) {
            return Optional.empty();
        }
        var effect = new SensitivitySummary.Effect(
                parameter.pointer().toString(), Json.plain(parameter.value()), rise / run, known(parameter, machine));
        return Optional.of(new Slope(effect, sides.get(0), sides.get(sides.size() - 1)));
    }

    /** To the next whole number, or else to twice the count, as for one that must be a power of two. */
    private static Optional<SensitivitySummary.CountStep> step(Perturbations point, Parameter count, Machine machine) {
        for (Parameter more : List.of(count.times(Perturbations.STEP), count.times(2))) {
            Optional<Double> change = point.logRatio(List.of(more));
            if (change.isPresent()) {
                return change.filter(log -> Math.abs(log) >= WORTH_SAYING)
                        .map(log -> new SensitivitySummary.CountStep(
                                count.pointer().toString(),
                                count.value().asLong(),
                                more.value().asLong(),
                                Math.exp(log),
                                known(count, machine)));
            }
        }
        return Optional.empty();
    }

    private static String known(Parameter parameter, Machine machine) {
        return machine.hardware().at(parameter.pointer()).isMissingNode()
                ? "default"
                : machine.sourceOf(parameter.pointer().toString())
                        .map(source -> Names.of(source.known()))
                        .orElse("given");
    }

    private static Findings.Row row(Slope slope) {
        SensitivitySummary.Effect effect = slope.effect();
        Outcome.Builder outcome = Outcome.builder()
                .metric(ELASTICITY, effect.elasticity())
                .bottleneck("%s (%s): %s".formatted(effect.value(), effect.known(), words(effect)))
                .details(effect);
        if (effect.known().equals(ASSUMED)) {
            outcome.warning("its value is only assumed");
        }
        if (Math.abs(slope.above() - slope.below()) > KINK) {
            outcome.warning(String.format(
                    Locale.ROOT,
                    "near a threshold or a change of bottleneck: the slope is %.2f below and %.2f above",
                    slope.below(),
                    slope.above()));
        }
        return new Findings.Row(Json.object().put("parameter", effect.parameter()), outcome.build());
    }

    @Override
    public Optional<Class<? extends Record>> detailsType() {
        return Optional.of(SensitivitySummary.Effect.class);
    }

    private static String words(SensitivitySummary.Effect effect) {
        return String.format(
                Locale.ROOT,
                "1%% more %s %.2f%% of the time",
                effect.elasticity() < 0 ? "saves" : "adds",
                Math.abs(effect.elasticity()));
    }

    private static String headline(List<SensitivitySummary.Effect> effects) {
        if (effects.isEmpty()) {
            return "No parameter of the machine changes this point's time when it moves by a twentieth.";
        }
        SensitivitySummary.Effect first = effects.get(0);
        return first.parameter() + " matters most: " + words(first) + "."
                + effects.stream()
                        .filter(effect ->
                                effect.known().equals(ASSUMED) && Math.abs(effect.elasticity()) >= WORTH_SAYING)
                        .findFirst()
                        .map(guess -> guess.equals(first)
                                ? " Its value is only assumed."
                                : " Of the values that are only assumed, " + guess.parameter() + " matters most: "
                                        + words(guess) + ".")
                        .orElse("");
    }
}
