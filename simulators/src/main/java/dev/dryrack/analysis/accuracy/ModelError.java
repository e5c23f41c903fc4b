package dev.dryrack.analysis.accuracy;

import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Workload;
import java.util.Locale;

/**
 * How far a number may be from the truth.
 *
 * @param factor either way, and 1 or more
 * @param basis a sentence on how that is known
 */
public record ModelError(double factor, String basis) {
    public static final ModelError OF_MEASUREMENTS = new ModelError(
            1 + Regime.SPREAD, "Real runs on like hardware differ by up to about " + percent(Regime.SPREAD) + ".");

    private static final ModelError UNCHECKED = new ModelError(
            1 + Regime.ASSUMED_ERROR,
            "No measurement has checked the model on such a run, so its error is assumed to be a factor of "
                    + Metric.digits(1 + Regime.ASSUMED_ERROR) + ".");

    public static ModelError of(Workload workload) {
        Regime regime = Regime.of(workload);
        return switch (workload.activity()) {
            case DENSE_TRAINING -> of(TrainingAccuracy.shippedError(false), "training dense models");
            case EXPERT_TRAINING -> of(TrainingAccuracy.shippedError(true), "training models with experts");
            default ->
                MeasuredError.shipped(regime)
                        .map(error -> of(error, regime.title()))
                        .orElse(UNCHECKED);
        };
    }

    private static ModelError of(MeasuredError error, String runs) {
        return new ModelError(
                1 + error.p90(),
                "For %s, the model is within %s of nine in ten of %d published figures%s."
                        .formatted(
                                runs,
                                percent(error.p90()),
                                error.points(),
                                error.heldOut() ? " that it was not fitted to" : ", some of which it was fitted to"));
    }

    /** Whether two numbers in this ratio, the larger over the smaller, could be the other way round. */
    public boolean covers(double ratio) {
        return ratio <= factor;
    }

    public static String percent(double share) {
        return String.format(Locale.ROOT, share < 0.0995 ? "%.1f%%" : "%,.0f%%", 100 * share);
    }
}
