package dev.dryrack.analysis.calibration;

import dev.dryrack.machine.Machine;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresOptimizer;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;
import org.apache.commons.math3.fitting.leastsquares.ValueAndJacobianFunction;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.util.Pair;
import tools.jackson.databind.node.ObjectNode;

/**
 * Fits knobs to observations by Levenberg-Marquardt. Each knob is also pulled towards where it started, so one that
 * the data cannot fix stays there, and knobs that trade off against each other share the move.
 */
final class PhysicalFit implements ValueAndJacobianFunction {
    /** Long enough to step over the kinks where another resource becomes the bottleneck. */
    private static final double STEP = 0.05;
    /** The first step moves knobs about twentyfold at most. */
    private static final double FIRST_STEP = 3;

    /** A value that would move by less stays exactly as it was, and keeps its source. */
    private static final double NEGLIGIBLE = 0.01;

    private final Function<ObjectNode, double[]> trial;
    private final List<Knob> knobs;
    private final double[] scales;
    private double[] lastPositions = new double[0];
    private double[] lastValue = new double[0];

    /**
     * @param trial gives the residuals of the machine with a merge patch applied
     * @param weights one for each residual, adding up to 1
     */
    PhysicalFit(Function<ObjectNode, double[]> trial, List<Knob> knobs, double[] weights) {
        this.trial = trial;
        this.knobs = knobs;
        this.scales = Arrays.stream(weights)
                .map(weight -> Math.sqrt(weights.length * weight))
                .toArray();
    }

    /** Those of the knobs that move any of the predictions. */
    static List<Knob> sensitive(
            Evaluator evaluator, Machine machine, List<Knob> knobs, List<Observation> observations) {
        double[] before = evaluator.residuals(machine, observations);
        return knobs.stream()
                .filter(knob -> {
                    // Towards slower, where a resource that is not the bottleneck may become it.
                    double slower = knob.slowsWhenRaised() ? Math.min(2, knob.highest()) : Math.max(-2, knob.lowest());
                    double[] after = evaluator.residuals(
                            machine.with(Knob.patch(List.of(knob), new double[] {slower})), observations);
                    return IntStream.range(0, before.length).anyMatch(i -> Math.abs(after[i] - before[i]) > 0.005);
                })
                .toList();
    }

    /** The best positions found before it is told to stop. */
    double[] from(double[] start, int maxIterations, BooleanSupplier stop) {
        if (knobs.isEmpty()) {
            return start;
        }
        LeastSquaresOptimizer.Optimum optimum = new LevenbergMarquardtOptimizer()
                .withInitialStepBoundFactor(FIRST_STEP)
                .withCostRelativeTolerance(3e-3)
                .withParameterRelativeTolerance(1e-3)
                .optimize(new LeastSquaresBuilder()
                        .model(this)
                        .lazyEvaluation(true)
                        .start(start)
                        .target(new double[scales.length + knobs.size()])
                        .parameterValidator(this::withinBounds)
                        .checker((iteration, previous, current) -> iteration >= maxIterations || stop.getAsBoolean())
                        .maxEvaluations(Integer.MAX_VALUE)
                        .maxIterations(Integer.MAX_VALUE)
                        .build());
        return withinBounds(optimum.getPoint())
                .map(position -> Math.abs(position) < NEGLIGIBLE ? 0 : position)
                .toArray();
    }

    /**
     * The standard deviation that is left to each position, by the curvature of the loss.
     *
     * @param together where the other knobs may make up for its move
     * @param alone where they stay. If this too is large, the observations hardly feel the knob.
     */
    record Uncertainty(double[] together, double[] alone) {}

    Uncertainty uncertainty(double[] positions) {
        if (knobs.isEmpty()) {
            return new Uncertainty(positions, positions);
        }
        RealMatrix jacobian = computeJacobian(positions);
        RealMatrix curvature = jacobian.transpose().multiply(jacobian);
        RealMatrix covariance = MatrixUtils.inverse(curvature);
        return new Uncertainty(
                IntStream.range(0, positions.length)
                        .mapToDouble(i -> Math.sqrt(covariance.getEntry(i, i)))
                        .toArray(),
                IntStream.range(0, positions.length)
                        .mapToDouble(i -> 1 / Math.sqrt(curvature.getEntry(i, i)))
                        .toArray());
    }

    @Override
    public RealVector computeValue(double[] positions) {
        return new ArrayRealVector(residuals(positions));
    }

    @Override
    public RealMatrix computeJacobian(double[] positions) {
        RealVector here = computeValue(positions);
        RealMatrix jacobian = new Array2DRowRealMatrix(here.getDimension(), positions.length);
        for (int i = 0; i < positions.length; i++) {
            double step = positions[i] + STEP <= knobs.get(i).highest() ? STEP : -STEP;
            double[] moved = positions.clone();
            moved[i] += step;
            jacobian.setColumnVector(i, computeValue(moved).subtract(here).mapDivide(step));
        }
        return jacobian;
    }

    @Override
    public Pair<RealVector, RealMatrix> value(RealVector point) {
        return new Pair<>(computeValue(point.toArray()), computeJacobian(point.toArray()));
    }

    private double[] residuals(double[] positions) {
        if (!Arrays.equals(positions, lastPositions) || lastValue.length == 0) {
            double[] slowness = trial.apply(Knob.patch(
                    knobs, withinBounds(new ArrayRealVector(positions)).toArray()));
            lastPositions = positions.clone();
            lastValue = DoubleStream.concat(
                            IntStream.range(0, slowness.length).mapToDouble(i -> scales[i] * Loss.root(slowness[i])),
                            IntStream.range(0, positions.length)
                                    .mapToDouble(
                                            i -> positions[i] / knobs.get(i).doubt()))
                    .toArray();
        }
        return lastValue;
    }

    private RealVector withinBounds(RealVector positions) {
        return new ArrayRealVector(IntStream.range(0, knobs.size())
                .mapToDouble(i ->
                        Math.max(knobs.get(i).lowest(), Math.min(knobs.get(i).highest(), positions.getEntry(i))))
                .toArray());
    }
}
