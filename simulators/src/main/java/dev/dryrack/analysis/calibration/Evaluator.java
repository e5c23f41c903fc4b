package dev.dryrack.analysis.calibration;

import static java.util.Objects.requireNonNull;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Work;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineType;
import dev.dryrack.prediction.Predictor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Sets machines against observations, and keeps count of the work, so that a calibration ends in bounded time. */
final class Evaluator {

    private final MachineType<?> type;
    private final Context context;
    private double spent;
    private Map<Machine, Predictor> bound = Map.of();

    Evaluator(MachineType<?> type, Context context) {
        this.type = type;
        this.context = context;
    }

    MachineType<?> type() {
        return type;
    }

    /** In the units of {@link Work}. It is counted and not timed, so that the same input gives the same fit. */
    double spent() {
        return spent;
    }

    /** What running each observation would cost. */
    double[] costs(Machine machine, List<Observation> observations) {
        Predictor predictor = predictor(machine);
        return observations.stream()
                .mapToDouble(observation -> cost(predictor, observation))
                .toArray();
    }

    /** @throws InvalidInputException if the model cannot run one of them */
    List<Outcome> outcomes(Machine machine, List<Observation> observations) {
        Predictor predictor = predictor(machine);
        List<Outcome> outcomes = new ArrayList<>();
        for (Observation observation : observations) {
            spent += cost(predictor, observation);
            outcomes.add(predictor.predict(observation.simulator(), observation.spec(), context));
        }
        return outcomes;
    }

    /** The {@linkplain Observation#slowness slowness} of each observation. */
    double[] residuals(Machine machine, List<Observation> observations) {
        List<Outcome> outcomes = outcomes(machine, observations);
        return IntStream.range(0, outcomes.size())
                .mapToDouble(i -> observations.get(i).slowness(outcomes.get(i)))
                .toArray();
    }

    /** The last machine stays bound, since it is often asked about one observation at a time. */
    private Predictor predictor(Machine machine) {
        if (!bound.containsKey(machine)) {
            bound = Map.of(machine, new Predictor(machine, type));
        }
        return requireNonNull(bound.get(machine));
    }

    private static double cost(Predictor predictor, Observation observation) {
        return Work.PER_POINT
                + predictor
                        .estimate(observation.simulator(), observation.spec())
                        .units();
    }
}
