package dev.dryrack.prediction;

import dev.dryrack.kind.Bound;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Share;
import dev.dryrack.kind.Workload;
import dev.dryrack.machine.Calibrated;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import tools.jackson.databind.node.ObjectNode;

/** Applies a machine's calibration to what its model gave, and says so. */
final class Corrections {
    private Corrections() {}

    static <H, S> Outcome apply(Calibrated calibration, Scenario<H, S> scenario, Outcome outcome, Context context) {
        String kind = scenario.simulator().name();
        ObjectNode spec = scenario.resolvedSpec();
        Workload workload = scenario.simulator().workload(scenario.spec(), scenario.hardware());
        List<String> warnings = new ArrayList<>();
        if (calibration.failed()) {
            warnings.add("this machine's calibration failed, so do not rely on this result");
        }
        warnings.addAll(outcome.warnings());
        ObjectNode details = outcome.details().deepCopy();

        double factor = 1;
        List<Share> breakdown = new ArrayList<>(outcome.breakdown());
        Optional<Calibrated.Correction> curve = curve(calibration, kind, spec, workload);
        OptionalDouble drift = OptionalDouble.empty();
        if (curve.isPresent()) {
            double size = workload.bytesAs(curve.get().along());
            factor = factor(curve.get(), size, workload, details) * curve.get().growthAt(size, workload.ranks());
            drift = curve.get().driftAt(size);
            breakdown.add(new Share(
                    "calibration's correction",
                    (factor - 1) * breakdown.stream().mapToDouble(Share::time).sum()));
            details.put("correction", factor);
            warnings.add(
                    "uses a correction curve from calibration, on top of the model; at the largest measured scale it"
                            + " mostly plays the measurements back");
        }
        Map<Metric, Double> metrics = slowed(outcome.metrics(), factor);

        Optional<Calibrated.Coverage> coverage = calibration.covers().stream()
                .filter(covered -> covered.kind().equals(kind) && Calibrated.matches(covered.where(), spec))
                .findFirst();
        if (coverage.isPresent()) {
            Band band = new Extrapolation<>(calibration, coverage.get(), scenario, workload, context)
                    .band(outcome, drift, warnings::add);
            metrics.put(Band.LOW, band.lowFactor());
            metrics.put(Band.HIGH, band.highFactor());
            details.set("errorBand", Json.tree(band));
        } else {
            warnings.add("beyond the calibrated range: this workload was not among the measurements");
        }

        Bound bound = outcome.bound();
        return new Outcome(
                metrics,
                outcome.bottleneck(),
                breakdown,
                bound == null ? null : new Bound(bound.name(), bound.time(), bound.ratio() * factor),
                warnings,
                details,
                outcome.outputs(),
                outcome.artifacts(),
                outcome.decidedBy());
    }

    private static Optional<Calibrated.Correction> curve(
            Calibrated calibration, String kind, ObjectNode spec, Workload workload) {
        Map<String, Double> sizes =
                workload.size() == null ? Map.of() : workload.size().byField();
        return calibration.corrections().stream()
                .filter(curve -> curve.kind().equals(kind) && Calibrated.matches(curve.where(), spec))
                .filter(curve -> sizes.containsKey(curve.along()) && curve.withinNode() == (workload.nodes() == 1))
                .min(Comparator.comparingDouble(curve -> curve.ranksPerNode() == null
                        ? 0
                        : Math.abs(Math.log((double) curve.ranksPerNode() / workload.ranksPerNode()))));
    }

    /**
     * What is missed goes partly with the size of a block, and partly with that of a message. Where blocks are bundled,
     * more ranks make messages like those of a larger size, so both sizes have an equal say.
     */
    private static double factor(Calibrated.Correction curve, double size, Workload workload, ObjectNode details) {
        long ranks = workload.ranks();
        boolean ofOneBlock = workload.size() != null
                && size < Collections.max(workload.size().byField().values());
        String algorithm = details.path("algorithm").asString("");
        // Every rank needs a block of every other's, so an algorithm that sends fewer messages than that bundles them.
        double messages = details.path("messages").asDouble(0);
        boolean bundled = ofOneBlock
                && curve.algorithms().contains(algorithm)
                && messages >= ranks
                && messages < (double) ranks * (ranks - 1);
        double alike = bundled && curve.ranks() != null ? size * (double) ranks / curve.ranks() : size;
        return Math.sqrt(curve.factorAt(size, algorithm) * curve.factorAt(alike, algorithm));
    }

    private static Map<Metric, Double> slowed(Map<Metric, Double> metrics, double factor) {
        Map<Metric, Double> slowed = new LinkedHashMap<>();
        metrics.forEach((metric, value) -> slowed.put(
                metric,
                metric.unit().equals("us") ? value * factor : metric.unit().endsWith("/s") ? value / factor : value));
        return slowed;
    }
}
