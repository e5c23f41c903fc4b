package dev.dryrack.analysis.check;

import dev.dryrack.analysis.accuracy.Regime;
import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Workload;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;
import tools.jackson.databind.node.ObjectNode;

/**
 * A measured point beside the model's.
 *
 * @param band the factor, either way, by which the two may differ on a healthy machine
 */
record Reading(
        Measurements.Sample sample,
        Workload workload,
        Metric metric,
        double measured,
        double expected,
        Regime regime,
        double band,
        BandSource source) {

    enum BandSource {
        MODEL_ERROR,
        /** The machine's own, on this workload. */
        CALIBRATION,
        TOLERANCE
    }

    boolean calibrated() {
        return source == BandSource.CALIBRATION;
    }

    ObjectNode spec() {
        return sample.spec();
    }

    long bytes() {
        return workload.bytes();
    }

    /** How many times as long the real machine took, whether the metric is a time or a rate. */
    double slowdown() {
        return metric.better() == Metric.Better.LOWER ? measured / expected : expected / measured;
    }

    /** The slowdown in units of the band: above 1 is slower, and below -1 faster. */
    double score() {
        return Math.log(slowdown()) / Math.log(band);
    }

    Verdict standing() {
        return score() > 1 ? Verdict.SLOWER : score() < -1 ? Verdict.FASTER : Verdict.AS_EXPECTED;
    }

    boolean inBand() {
        return standing() == Verdict.AS_EXPECTED;
    }

    /** The same measurement beside another machine's value. */
    Reading expecting(double value) {
        return new Reading(sample, workload, metric, measured, value, regime, band, source);
    }

    static double medianSlowdown(List<Reading> readings) {
        return median(readings.stream().mapToDouble(Reading::slowdown));
    }

    /** Of factors, so that half and double cancel. */
    static double median(DoubleStream factors) {
        return Math.exp(StatUtils.percentile(factors.map(Math::log).toArray(), 50));
    }
}
