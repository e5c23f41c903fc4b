package dev.dryrack.analysis.calibration;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The pseudo-Huber loss on log errors: square for small ones and linear for large, so that an outlier pulls no harder
 * than the rest.
 */
final class Loss {
    /** The scatter between runs on a healthy machine, which is also where the loss turns linear. */
    private static final double SCATTER = 0.1;

    private Loss() {}

    /** In units of the scatter squared. */
    static double of(double residual) {
        double scaled = residual / SCATTER;
        return 2 * (Math.sqrt(1 + scaled * scaled) - 1);
    }

    /** The residual whose square is that loss, for a least-squares optimiser. */
    static double root(double residual) {
        return Math.copySign(Math.sqrt(of(residual)), residual);
    }

    /** Larger runs count for more, since those that are to be predicted are larger still. The weights add up to 1. */
    static double[] weights(List<Observation> observations) {
        Map<List<Object>, Integer> largest = new HashMap<>();
        observations.forEach(observation -> largest.merge(observation.group(), observation.nodes(), Math::max));
        double[] weights = observations.stream()
                .mapToDouble(
                        observation -> (double) observation.nodes() / requireNonNull(largest.get(observation.group())))
                .toArray();
        double total = Arrays.stream(weights).sum();
        return Arrays.stream(weights).map(weight -> weight / total).toArray();
    }
}
