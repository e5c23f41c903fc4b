package dev.dryrack.analysis.accuracy;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.machine.MachineLibrary;
import dev.dryrack.prediction.Predictor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.math3.stat.StatUtils;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The models' errors on a table of references. */
public record Accuracy(List<Deviation> deviations) {

    /** @param error the larger of the simulated and the measured value over the smaller, less one */
    public record Deviation(Reference reference, Regime regime, double error) {}

    /** Simulates every point of the references. */
    public static Accuracy on(List<Reference> references, Function<String, JobKind<?>> kinds, MachineLibrary machines) {
        List<Deviation> deviations = new ArrayList<>();
        for (Reference reference : references) {
            var simulator = (Simulator<?, ?>) kinds.apply(reference.kind());
            var predictor = new Predictor(
                    machines.require(reference.machine(), "/machine").with(reference.overrides()),
                    simulator.machineType());
            for (Reference.Run run : reference.runs()) {
                for (ArrayNode value : run.values()) {
                    ObjectNode spec = run.spec().deepCopy().set(run.along(), value.get(0));
                    Outcome outcome = predictor.predict(simulator, spec, Context.PLAIN);
                    double ratio = outcome.metric(run.metric()) / value.get(1).asDouble();
                    deviations.add(new Deviation(
                            reference, Regime.of(reference.kind(), spec, outcome), Math.max(ratio, 1 / ratio) - 1));
                }
            }
        }
        return new Accuracy(deviations);
    }

    public Accuracy where(Predicate<Deviation> wanted) {
        return new Accuracy(deviations.stream().filter(wanted).toList());
    }

    public Accuracy in(Regime regime) {
        return where(deviation -> deviation.regime() == regime);
    }

    public int points() {
        return deviations.size();
    }

    public double median() {
        return percentile(50);
    }

    public double p90() {
        return percentile(90);
    }

    private double percentile(double percent) {
        return StatUtils.percentile(
                deviations.stream().mapToDouble(Deviation::error).toArray(), percent);
    }
}
