package dev.dryrack.prediction;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Share;
import dev.dryrack.kind.Workload;
import dev.dryrack.machine.Calibrated;
import dev.dryrack.machine.Machine;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/**
 * How far a point lies beyond a calibration's measurements, and so how wrong it may be.
 *
 * <p>Two things widen its band, and their logs add in squares. One is what the model misses, which grows with each
 * doubling. The other is what the values that the measurements hardly felt could do. A correction curve takes up
 * whatever they do at the edge of the measured range, so only their effect on the growth from there counts.
 */
final class Extrapolation<H, S> {
    /** The simulations that a band beyond the range usually takes, in units of the point's own. */
    static final int COST = 4;

    /** Two runs on a healthy machine differ by this. */
    private static final double SCATTER = 0.1;

    // These three set the band so that it held nine in ten of the larger runs of the clusters in `dryrack clusters`.
    /** The log of the error one doubling out, where the last measured doubling showed none. */
    private static final double LEAST_ERROR = 0.18;

    private static final double ERROR_PER_DRIFT = 1.8;

    /** Larger runs meet more than a model knows of, so they are more often slower than quicker. */
    private static final double QUICK_SHARE = 0.8;

    /** Where nothing says how well the model follows this machine's growth. */
    private static final double UNTRIED_ERROR = Math.log(2);

    /** Doubts that move a result by less than this log are not worth naming. */
    private static final double NOTABLE = 0.2;

    private final Calibrated calibration;
    private final Scenario<H, S> scenario;
    private final Context context;
    private final List<String> beyond = new ArrayList<>();

    /** The spec, brought back to the measured scale. */
    private final ObjectNode edge;

    private double doublings;

    Extrapolation(
            Calibrated calibration,
            Calibrated.Coverage coverage,
            Scenario<H, S> scenario,
            Workload workload,
            Context context) {
        this.calibration = calibration;
        this.scenario = scenario;
        this.context = context;
        edge = scenario.resolvedSpec();
        Map<String, Double> sizes =
                workload.size() == null ? Map.of() : workload.size().byField();
        coverage.spans().forEach((field, span) -> {
            double value = sizes.getOrDefault(field, edge.path(field).asDouble(span.min()));
            double nearest = Math.max(span.min(), Math.min(span.max(), value));
            if (value != nearest) {
                beyond.add(
                        String.format(Locale.ROOT, "%s was measured from %.0f to %.0f", field, span.min(), span.max()));
                doublings += Math.abs(Math.log(Math.max(1, value) / Math.max(1, nearest))) / Math.log(2);
                if (!sizes.containsKey(field)) {
                    edge.set(field, Json.number(Math.round(nearest)));
                }
            }
        });
    }

    /**
     * @param outcome the model's, with no correction
     * @param drift that of the correction curve at the point's size
     */
    Band band(Outcome outcome, OptionalDouble drift, Consumer<String> warn) {
        if (beyond.isEmpty()) {
            double spread = 1 + Math.max(SCATTER, requireNonNullElse(calibration.fitError(), 0.0));
            return new Band(1 / spread, spread);
        }
        Double leftOut = calibration.extrapolationError();
        boolean untried = drift.isEmpty() && leftOut == null;
        double error = drift.isPresent()
                ? Math.hypot(LEAST_ERROR, ERROR_PER_DRIFT * drift.getAsDouble())
                : leftOut == null ? UNTRIED_ERROR : Math.log1p(leftOut);
        double missed = error * Math.sqrt(Math.max(1, doublings));

        List<Calibrated.Doubt> doubts = edge.equals(scenario.resolvedSpec()) ? List.of() : calibration.doubts();
        double growth = doubts.isEmpty() ? 0 : Math.log(time(outcome) / time(scenario.machine(), edge));
        double quick = effect(doubts, Calibrated.Doubt::quick, growth);
        double slow = effect(doubts, Calibrated.Doubt::slow, growth);
        Band band = new Band(
                Math.exp(-Math.hypot(QUICK_SHARE * missed, Math.min(0, Math.min(quick, slow)))),
                Math.exp(Math.hypot(missed, Math.max(0, Math.max(quick, slow)))));

        boolean quickEnd = Math.abs(quick) > Math.abs(slow);
        double largest = Math.abs(quickEnd ? quick : slow);
        warn.accept(String.format(
                Locale.ROOT,
                "beyond the calibrated range: %s; expect %.2f to %.2f times this%s%s",
                String.join(", ", beyond),
                band.lowFactor(),
                band.highFactor(),
                untried ? ", which is a guess, since only one scale was measured" : "",
                largest < NOTABLE
                        ? ""
                        : ". The measurements hardly fix "
                                + culprits(
                                        doubts,
                                        quickEnd ? Calibrated.Doubt::quick : Calibrated.Doubt::slow,
                                        growth,
                                        largest)
                                + ", on which it depends"));
        return band;
    }

    /** Halves the doubts for as long as one half has most of the effect, and drops a half that has hardly any. */
    private String culprits(
            List<Calibrated.Doubt> doubts, Function<Calibrated.Doubt, ObjectNode> end, double growth, double whole) {
        if (doubts.size() == 1) {
            return doubts.get(0).path();
        }
        List<Calibrated.Doubt> first = doubts.subList(0, doubts.size() / 2);
        List<Calibrated.Doubt> second = doubts.subList(first.size(), doubts.size());
        double ofFirst = Math.abs(effect(first, end, growth));
        double ofSecond = Math.max(0, whole - ofFirst);
        List<String> names = new ArrayList<>();
        if (ofFirst >= whole / 3) {
            names.add(culprits(first, end, growth, ofFirst));
        }
        if (ofSecond >= whole / 3) {
            names.add(culprits(second, end, growth, ofSecond));
        }
        return String.join(", ", names);
    }

    /** The log of what these values, all at one end, do to the growth from the edge to the point. */
    private double effect(List<Calibrated.Doubt> doubts, Function<Calibrated.Doubt, ObjectNode> end, double growth) {
        if (doubts.isEmpty()) {
            return 0;
        }
        Machine moved = scenario.machine();
        for (Calibrated.Doubt doubt : doubts) {
            moved = moved.with(end.apply(doubt));
        }
        double effect = Math.log(time(moved, scenario.resolvedSpec()) / time(moved, edge)) - growth;
        return Double.isFinite(effect) ? effect : 0;
    }

    /** Not a number if the model cannot run it, as when an override has taken away the part that a doubt is about. */
    private double time(Machine machine, ObjectNode spec) {
        var simulator = scenario.simulator();
        try {
            H hardware = machine.as(simulator.machineType(), "/overrides");
            return time(simulator.simulate(hardware, Binder.read(simulator.specType(), spec, "/spec"), context));
        } catch (InvalidInputException cannotRun) {
            return Double.NaN;
        }
    }

    private static double time(Outcome outcome) {
        return outcome.breakdown().stream().mapToDouble(Share::time).sum();
    }
}
