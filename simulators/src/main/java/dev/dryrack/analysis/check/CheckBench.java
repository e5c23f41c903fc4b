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
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineType;
import dev.dryrack.prediction.Predictor;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Simulates measured points on a machine and on variants of it. Runs of one test share their simulations. */
final class CheckBench {
    /** What binding a spec and explaining its outcome cost, beside the model's own work. */
    private static final double WORK_PER_POINT = 400;

    /** Some tens of seconds. Auto fidelity keeps every imported point far below it. */
    private static final double MAX_WORK_PER_POINT = 2e8;

    /** @param extrapolated the error band of a prediction beyond a calibration's range, and otherwise 1 */
    private record Answer(Map<Metric, Double> metrics, Workload workload, String bottleneck, double extrapolated) {}

    private final Machine machine;
    private final MachineType<?> type;
    private final Context context;
    private final Predictor healthy;
    private final Optional<Calibrated> calibration;
    private final Map<List<Object>, Answer> answers = new HashMap<>();
    private final Map<ObjectNode, Map<List<Object>, Double>> trials = new HashMap<>();
    private double spentOnTrials;

    CheckBench(Machine machine, MachineType<?> type, Context context) {
        this.machine = machine;
        this.type = type;
        this.context = context;
        this.healthy = new Predictor(machine, type);
        this.calibration = machine.calibration("/overrides");
    }

    Machine machine() {
        return machine;
    }

    MachineType<?> type() {
        return type;
    }

    /** @throws InvalidInputException if the model cannot run the sample on this machine */
    Reading read(Simulator<?, ?> simulator, Measurements.Sample sample, Metric metric, double measured) {
        Answer answer = answer(simulator, sample.spec());
        double expected = answer.metrics().getOrDefault(metric, 0.0);
        if (!(expected > 0 && Double.isFinite(expected))) {
            throw new InvalidInputException("", "the model gives no " + metric.name() + " above 0 on this machine");
        }
        Optional<Double> ownError =
                calibration.filter(fit -> covers(fit, simulator, sample.spec())).map(Calibrated::extrapolationError);
        double band = ownError.map(error -> Math.max(1 + Math.max(error, Regime.SPREAD), answer.extrapolated()))
                .orElse(Regime.bandOf(answer.workload()));
        return new Reading(
                sample,
                answer.workload(),
                metric,
                measured,
                expected,
                Regime.of(answer.workload()),
                band,
                ownError.isPresent());
    }

    /** What limits a reading in the model. */
    String bottleneck(Simulator<?, ?> simulator, Reading reading) {
        return answer(simulator, reading.spec()).bottleneck();
    }

    /** In the units of {@link Work}. */
    double cost(Simulator<?, ?> simulator, Reading reading) {
        return WORK_PER_POINT + healthy.estimate(simulator, reading.spec()).units();
    }

    /** The work of all {@linkplain #trial trials}. It is counted and not timed, so that a check is repeatable. */
    double spentOnTrials() {
        return spentOnTrials;
    }

    /** The same measurements beside another machine, or nothing if that cannot run them. */
    Optional<List<Reading>> trial(Machine other, Simulator<?, ?> simulator, List<Reading> readings) {
        try {
            Predictor predictor = new Predictor(other, type);
            Map<List<Object>, Double> known = trials.computeIfAbsent(other.hardware(), hardware -> new HashMap<>());
            spentOnTrials += WORK_PER_POINT;
            List<Reading> tried = new ArrayList<>();
            for (Reading reading : readings) {
                double value = known.computeIfAbsent(List.of(simulator, reading.spec(), reading.metric()), key -> {
                    spentOnTrials += cost(simulator, reading);
                    return simulate(predictor, simulator, reading.spec())
                            .metrics()
                            .getOrDefault(reading.metric(), Double.NaN);
                });
                tried.add(reading.expecting(value));
            }
            return Optional.of(tried).filter(all -> all.stream().allMatch(reading -> Double.isFinite(reading.score())));
        } catch (InvalidInputException cannotRun) {
            return Optional.empty();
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
