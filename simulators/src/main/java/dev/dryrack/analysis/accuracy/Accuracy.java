package dev.dryrack.analysis.accuracy;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Simulator;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineLibrary;
import dev.dryrack.prediction.Predictor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The models' errors on a table of references. */
public record Accuracy(List<Deviation> deviations) {

    /** @param heldOutError of a model that was not fitted to this system, where there is one */
    public record Deviation(Reference reference, Regime regime, double error, OptionalDouble heldOutError) {}

    /** Dryrack's one definition of error: the larger value over the smaller, less one. Half and double are both 1. */
    public static double error(double simulated, double measured) {
        return Math.max(simulated, measured) / Math.max(Double.MIN_NORMAL, Math.min(simulated, measured)) - 1;
    }

    /** The least of the errors that this percentage of them do not pass; for 50, the usual median. */
    public static double percentile(double[] errors, double percent) {
        return new Percentile()
                .withEstimationType(percent == 50 ? Percentile.EstimationType.R_2 : Percentile.EstimationType.R_1)
                .evaluate(errors, percent);
    }

    /** Simulates every point of the references. */
    public static Accuracy on(List<Reference> references, Function<String, JobKind<?>> kinds, MachineLibrary machines) {
        List<Deviation> deviations = new ArrayList<>();
        CatalogueFit fit = CatalogueFit.recorded();
        for (Reference reference : references) {
            var simulator = (Simulator<?, ?>) kinds.apply(reference.kind());
            Machine machine = machines.require(reference.machine(), "/machine");
            var predictor = new Predictor(machine.with(reference.overrides()), simulator.machineType());
            Optional<Predictor> leftOut = fit.without(reference, machine)
                    .map(refitted -> new Predictor(refitted.with(reference.overrides()), simulator.machineType()));
            for (Reference.Run run : reference.runs()) {
                for (ArrayNode value : run.values()) {
                    ObjectNode spec = run.spec().deepCopy().set(run.along(), value.get(0));
                    ToDoubleFunction<Predictor> errorOf = model -> error(
                            model.predict(simulator, spec, Context.PLAIN).metric(run.metric()),
                            value.get(1).asDouble());
                    double error = errorOf.applyAsDouble(predictor);
                    deviations.add(new Deviation(
                            reference,
                            Regime.of(predictor.workload(simulator, spec)),
                            error,
                            reference.fitted()
                                    ? leftOut.stream().mapToDouble(errorOf).findAny()
                                    : OptionalDouble.of(error)));
                }
            }
        }
        return new Accuracy(deviations);
    }

    public Accuracy where(Predicate<Deviation> wanted) {
        return new Accuracy(deviations.stream().filter(wanted).toList());
    }

    /** The errors on systems that were never fitted to, and on the others with each left out of the fit in turn. */
    Accuracy heldOut() {
        return new Accuracy(deviations.stream()
                .filter(one -> one.heldOutError().isPresent())
                .map(one -> new Deviation(
                        one.reference(), one.regime(), one.heldOutError().orElseThrow(), one.heldOutError()))
                .toList());
    }

    public Accuracy in(Regime regime) {
        return where(deviation -> deviation.regime() == regime);
    }

    public int points() {
        return deviations.size();
    }

    int systems() {
        return (int) deviations.stream()
                .map(deviation -> deviation.reference().name())
                .distinct()
                .count();
    }

    public double median() {
        return percentile(50);
    }

    public double p90() {
        return percentile(90);
    }

    private double percentile(double percent) {
        return percentile(deviations.stream().mapToDouble(Deviation::error).toArray(), percent);
    }
}
