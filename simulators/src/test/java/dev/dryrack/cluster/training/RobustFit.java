package dev.dryrack.cluster.training;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.Pair;

/** Fits positive parameters, so that errors past a tenth count by their size and not by its square. */
final class RobustFit {
    private static final double KNEE = 0.1;
    private static final double STEP = 0.02;

    private RobustFit() {}

    /**
     * @param errors the logarithm of each simulated time over the measured one
     * @param weights of those
     */
    static double[] of(double[] start, UnaryOperator<double[]> errors, double[] weights) {
        UnaryOperator<double[]> residuals = logs -> {
            double[] each = errors.apply(exp(logs));
            Arrays.setAll(each, i -> Math.signum(each[i]) * Math.sqrt(weights[i] * (Math.hypot(each[i], KNEE) - KNEE)));
            return each;
        };
        var problem = new LeastSquaresBuilder()
                .start(Arrays.stream(start).map(Math::log).toArray())
                .target(new double[weights.length])
                .model(point -> {
                    double[] here = residuals.apply(point.toArray());
                    var jacobian = new Array2DRowRealMatrix(here.length, start.length);
                    for (int parameter = 0; parameter < start.length; parameter++) {
                        double[] moved = point.toArray();
                        moved[parameter] += STEP;
                        jacobian.setColumnVector(
                                parameter,
                                new ArrayRealVector(residuals.apply(moved))
                                        .subtract(new ArrayRealVector(here))
                                        .mapDivide(STEP));
                    }
                    return new Pair<>(new ArrayRealVector(here), jacobian);
                })
                .maxEvaluations(200)
                .maxIterations(200)
                .build();
        return exp(new LevenbergMarquardtOptimizer()
                .withInitialStepBoundFactor(0.5)
                .withCostRelativeTolerance(3e-3)
                .withParameterRelativeTolerance(2e-3)
                .optimize(problem)
                .getPoint()
                .toArray());
    }

    /** As the larger over the smaller, less one. */
    static double percentile(double[] errors, double percent) {
        return Math.expm1(
                StatUtils.percentile(Arrays.stream(errors).map(Math::abs).toArray(), percent));
    }

    private static double[] exp(double[] logs) {
        return Arrays.stream(logs).map(Math::exp).toArray();
    }
}
