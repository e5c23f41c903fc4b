package dev.dryrack.prediction;

import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where nine in ten real times should lie, as factors on a calibrated prediction. A rate is divided by them. */
public record Band(double lowFactor, double highFactor) {
    public static final Band NONE = new Band(1, 1);

    static final Metric LOW = new Metric(
            "bandLow", "", Metric.Better.LOWER, "The factor on the times at the quick end of the calibration's band.");
    static final Metric HIGH = new Metric(
            "bandHigh", "", Metric.Better.LOWER, "The factor on the times at the slow end of the calibration's band.");

    /** Empty unless a calibration covers the outcome's workload. */
    public static Optional<Band> of(Outcome outcome) {
        return Optional.ofNullable(outcome.metrics().get(LOW)).map(low -> new Band(low, outcome.metric(HIGH.name())));
    }

    /** The two ends of a stored point's time or rate. Other metrics, and points with no calibration, have none. */
    public static Optional<List<Double>> around(Metric metric, Map<String, Double> values) {
        Double value = values.get(metric.name());
        Double low = values.get(LOW.name());
        Double high = values.get(HIGH.name());
        if (value == null || low == null || high == null) {
            return Optional.empty();
        }
        if (metric.unit().equals("us")) {
            return Optional.of(List.of(value * low, value * high));
        }
        return metric.unit().endsWith("/s") ? Optional.of(List.of(value / high, value / low)) : Optional.empty();
    }

    /** Whether a metric is one of a band's two factors, and no result of its own. */
    public static boolean isFactor(String metric) {
        return metric.equals(LOW.name()) || metric.equals(HIGH.name());
    }

    public boolean holds(double factor) {
        return lowFactor <= factor && factor <= highFactor;
    }

    public double width() {
        return highFactor / lowFactor;
    }
}
