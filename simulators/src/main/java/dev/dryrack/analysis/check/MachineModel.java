package dev.dryrack.analysis.check;

import dev.dryrack.analysis.accuracy.Regime;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.kind.Work;
import dev.dryrack.kind.Workload;
import dev.dryrack.machine.Calibrated;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineType;
import dev.dryrack.prediction.Predictor;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Simulates measured points on a machine and on variants of it. Runs of one test share their simulations. */
final class MachineModel {

    /** Some tens of seconds. Auto fidelity keeps every imported point far below it. */
    private static final double MAX_WORK_PER_POINT = 2e8;

    /** @param extrapolated the error band of a prediction beyond a calibration's range, and otherwise 1 */
    private record Answer(Map<Metric, Double> metrics, Workload workload, String bottleneck, double extrapolated) {}

    /** Another machine, and what it has given so far. */
    private record Variant(Optional<Predictor> predictor, Map<Question, Double> values) {}

    private record Question(Simulator<?, ?> simulator, ObjectNode spec, Metric metric) {}

    private final Machine machine;
    private final Catalogue catalogue;
    private final MachineType<?> type;
    private final @Nullable Double tolerance;
    private final Context context;
    private final Predictor healthy;
    private final Optional<Calibrated> calibration;
    private final Map<List<Object>, Answer> answers = new HashMap<>();
    private final Map<Object, Variant> variants = new HashMap<>();
    private double spentOnTrials;

    MachineModel(Machine machine, Catalogue catalogue, @Nullable Double tolerance, Context context) {
        this.machine = machine;
        this.catalogue = catalogue;
        this.type = catalogue.typeOf(machine);
        this.tolerance = tolerance;
        this.context = context;
        this.healthy = new Predictor(machine, type);
        this.calibration = machine.calibration("/overrides");
    }

    Machine machine() {
        return machine;
    }

    /** The catalogue's other machines of its type. */
    Stream<Machine> siblings() {
        return type.catalogue().stream()
                .filter(name -> !name.equals(machine.name()))
                .map(name -> catalogue.require(name, ""));
    }

    /** @throws InvalidInputException if the model cannot run the sample on this machine */
    Reading read(Simulator<?, ?> simulator, Measurements.Sample sample, Metric metric, double measured) {
        Answer answer = answer(simulator, sample.spec());
        double expected = answer.metrics().getOrDefault(metric, 0.0);
        if (!(expected > 0 && Double.isFinite(expected))) {
            throw new InvalidInputException("", "the model gives no " + metric.name() + " above 0 on this machine");
        }
        Workload workload = answer.workload();
        double band = Regime.bandOf(workload);
        Reading.BandSource source = Reading.BandSource.MODEL_ERROR;
        Optional<Double> ownError =
                calibration.filter(fit -> covers(fit, simulator, sample.spec())).map(Calibrated::extrapolationError);
        if (tolerance != null) {
            band = 1 + tolerance;
            source = Reading.BandSource.TOLERANCE;
        } else if (ownError.isPresent()) {
            band = Math.max(1 + Math.max(ownError.get(), Regime.SPREAD), answer.extrapolated());
            source = Reading.BandSource.CALIBRATION;
        }
        return new Reading(sample, workload, metric, measured, expected, Regime.of(workload), band, source);
    }

    /** What limits a reading in the model. */
    String bottleneck(Simulator<?, ?> simulator, Reading reading) {
        return answer(simulator, reading.spec()).bottleneck();
    }

    /** In the units of {@link Work}. */
    double cost(Simulator<?, ?> simulator, Reading reading) {
        return Work.PER_POINT + healthy.estimate(simulator, reading.spec()).units();
    }

    /** The work of all {@linkplain #trial trials}. It is counted and not timed, so that a check is repeatable. */
    double spentOnTrials() {
        return spentOnTrials;
    }

    /** The same measurements beside this machine with overrides, or nothing if that cannot run them. */
    Optional<List<Reading>> trial(ObjectNode overrides, Simulator<?, ?> simulator, List<Reading> readings) {
        return trial(variants.computeIfAbsent(overrides, key -> variant(machine.with(overrides))), simulator, readings);
    }

    /** The same beside one of its {@link #siblings}. */
    Optional<List<Reading>> trial(Machine sibling, Simulator<?, ?> simulator, List<Reading> readings) {
        return trial(variants.computeIfAbsent(sibling.name(), key -> variant(sibling)), simulator, readings);
    }

    private Variant variant(Machine other) {
        spentOnTrials += Work.PER_POINT;
        try {
            return new Variant(Optional.of(new Predictor(other, type)), new HashMap<>());
        } catch (InvalidInputException impossible) {
            return new Variant(Optional.empty(), Map.of());
        }
    }

    private Optional<List<Reading>> trial(Variant variant, Simulator<?, ?> simulator, List<Reading> readings) {
        List<Reading> tried = new ArrayList<>();
        for (Reading reading : readings) {
            double value = variant.predictor
                    .map(predictor -> variant.values.computeIfAbsent(
                            new Question(simulator, reading.spec(), reading.metric()), question -> {
                                spentOnTrials += cost(simulator, reading);
                                return value(predictor, question);
                            }))
                    .orElse(Double.NaN);
            if (!(value > 0 && Double.isFinite(value))) {
                return Optional.empty();
            }
            tried.add(reading.expecting(value));
        }
        return Optional.of(tried);
    }

    private double value(Predictor predictor, Question question) {
        try {
            return simulate(predictor, question.simulator, question.spec)
                    .metrics()
                    .getOrDefault(question.metric, Double.NaN);
        } catch (InvalidInputException cannotRun) {
            return Double.NaN;
        }
    }

    private Answer answer(Simulator<?, ?> simulator, ObjectNode spec) {
        return answers.computeIfAbsent(List.of(simulator, spec), key -> {
            Outcome outcome = simulate(healthy, simulator, spec);
            return new Answer(
                    outcome.metrics(),
                    healthy.workload(simulator, spec),
                    outcome.bottleneck(),
                    outcome.details().at("/errorBand/highFactor").asDouble(1));
        });
    }

    private Outcome simulate(Predictor predictor, Simulator<?, ?> simulator, ObjectNode spec) {
        Work work = predictor.estimate(simulator, spec);
        if (work.units() > MAX_WORK_PER_POINT) {
            throw new InvalidInputException(
                    "", "too much to simulate in a check: " + work.description().get());
        }
        return predictor.predict(simulator, spec, context);
    }

    private static boolean covers(Calibrated fit, Simulator<?, ?> simulator, ObjectNode spec) {
        ObjectNode resolved = Predictor.resolve(simulator, spec);
        return fit.covers().stream()
                .anyMatch(coverage ->
                        coverage.kind().equals(simulator.name()) && Calibrated.matches(coverage.where(), resolved));
    }
}
