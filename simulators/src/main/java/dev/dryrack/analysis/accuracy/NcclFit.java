package dev.dryrack.analysis.accuracy;

import dev.dryrack.cluster.fabric.Fabric;
import dev.dryrack.cluster.hardware.Cluster;
import dev.dryrack.cluster.mpi.CollectiveSpec;
import dev.dryrack.cluster.nccl.NcclCommunicator;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineLibrary;
import dev.dryrack.schema.Binder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.util.Pair;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Fits the catalogue's NCCL values to the references.
 *
 * <p>Each value is a round starting figure times two factors. The first is shared by all GPU generations, and is fitted
 * to every system. The second is a generation's own, and is pulled towards 1. So a generation with no measurements gets
 * what the others suggest, which is what leaving a system out is meant to try.
 */
final class NcclFit {
    /** Errors past this, in the logarithm, count by their size and not by its square: NCCL's curves have steps. */
    private static final double KNEE = 0.1;

    /** What a factor of e costs, as the logarithm of one point's error. */
    private static final double PULL = 0.45;

    /** From this size on, runs on like hardware agree about this many times more closely, and so count for more. */
    private static final long LARGE = 64 << 20;

    private static final double STEADINESS = 3;

    private static final double STEP = 0.02;
    private static final int ITERATIONS = 40;

    /** A system counts as at least this many points, so that a few figures are not drowned, but a figure as at most ten. */
    private static final double LEAST_POINTS = 60;

    private final MachineLibrary machines;
    private final Map<String, List<String>> generations;

    /** @param generations for each machine that holds fitted values, those that share them */
    NcclFit(MachineLibrary machines, Map<String, List<String>> generations) {
        this.machines = machines;
        this.generations = generations;
    }

    /** The values of each generation, as overrides. */
    Map<String, ObjectNode> to(List<Reference> references) {
        int count = FittedValue.ALL.size();
        double[] shared = minimise(
                count,
                factors -> generations.keySet().stream()
                        .flatMapToDouble(generation -> residuals(references, generation, factors))
                        .toArray());
        Map<String, ObjectNode> fitted = new LinkedHashMap<>();
        for (String generation : generations.keySet()) {
            double[] own = minimise(
                    count,
                    factors -> residuals(references, generation, combined(shared, factors))
                            .toArray());
            fitted.put(
                    generation, FittedValue.overrides(machines.require(generation, ""), combined(shared, own), true));
        }
        return fitted;
    }

    private static double[] combined(double[] shared, double[] own) {
        return IntStream.range(0, shared.length)
                .mapToDouble(i -> shared[i] + (FittedValue.ALL.get(i).byGeneration() ? own[i] : 0))
                .toArray();
    }

    private DoubleStream residuals(List<Reference> references, String generation, double[] logFactors) {
        ObjectNode values = FittedValue.overrides(machines.require(generation, ""), logFactors, false);
        return references.stream()
                .filter(reference ->
                        generations.getOrDefault(generation, List.of()).contains(reference.machine()))
                .flatMapToDouble(reference -> residuals(reference, values));
    }

    private DoubleStream residuals(Reference reference, ObjectNode values) {
        Machine machine = machines.require(reference.machine(), "");
        Cluster cluster =
                FittedValue.applied(machine, values).with(reference.overrides()).as(Cluster.TYPE, "");
        List<Double> errors = new ArrayList<>();
        for (Reference.Run run : reference.runs()) {
            CollectiveSpec spec =
                    Binder.read(CollectiveSpec.class, run.spec().deepCopy().put(run.along(), 8), "");
            Fabric fabric = spec.on(cluster);
            NcclCommunicator communicator = NcclCommunicator.alone(fabric);
            for (ArrayNode value : run.values()) {
                double time = communicator
                        .call(spec.operation(), value.get(0).asDouble(), spec.algorithm(), spec.protocol())
                        .time();
                errors.add(
                        Math.log(time / value.get(1).asDouble()) * (value.get(0).asLong() >= LARGE ? STEADINESS : 1));
            }
        }
        double weight = Math.min(10, Math.max(1, LEAST_POINTS / errors.size()));
        return errors.stream()
                .mapToDouble(error ->
                        Math.copySign(Math.sqrt(2 * weight * KNEE * (Math.hypot(KNEE, error) - KNEE)), error));
    }

    /** The logarithms of the factors that make these residuals least, with the pull on each. */
    private static double[] minimise(int count, Function<double[], double[]> residuals) {
        Function<double[], double[]> pulled = at -> DoubleStream.concat(
                        Arrays.stream(residuals.apply(at)), Arrays.stream(at).map(factor -> PULL * factor))
                .toArray();
        return new LevenbergMarquardtOptimizer()
                .withInitialStepBoundFactor(0.3)
                .withCostRelativeTolerance(1e-4)
                .optimize(new LeastSquaresBuilder()
                        .start(new double[count])
                        .target(new double[pulled.apply(new double[count]).length])
                        .model(at -> withJacobian(pulled, at.toArray()))
                        .checker((iteration, before, after) -> iteration >= ITERATIONS)
                        .maxIterations(Integer.MAX_VALUE)
                        .maxEvaluations(Integer.MAX_VALUE)
                        .build())
                .getPoint()
                .toArray();
    }

    private static Pair<RealVector, RealMatrix> withJacobian(Function<double[], double[]> function, double[] at) {
        RealVector value = new ArrayRealVector(function.apply(at));
        RealMatrix jacobian = new Array2DRowRealMatrix(value.getDimension(), at.length);
        for (int i = 0; i < at.length; i++) {
            double[] moved = at.clone();
            moved[i] -= STEP;
            jacobian.setColumnVector(
                    i,
                    value.subtract(new ArrayRealVector(function.apply(moved))).mapDivide(STEP));
        }
        return new Pair<>(value, jacobian);
    }
}
