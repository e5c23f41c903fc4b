package dev.dryrack.analysis.calibration;

import dev.dryrack.machine.Calibrated;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Draws curves through what a fitted model still misses, and notes how far the measurements reached. */
final class CorrectionFit {
    /** With fewer sizes, a curve would only be the measurements played back. */
    private static final int MIN_SIZES = 3;

    private CorrectionFit() {}

    static Calibrated of(
            List<Observation> observations,
            double[] residuals,
            boolean withCurves,
            @Nullable Double extrapolationError) {
        Map<List<Object>, List<Integer>> groups = new LinkedHashMap<>();
        IntStream.range(0, residuals.length)
                .forEach(i -> groups.computeIfAbsent(observations.get(i).group(), any -> new ArrayList<>())
                        .add(i));
        List<Calibrated.Coverage> covers = new ArrayList<>();
        List<Calibrated.Correction> corrections = new ArrayList<>();
        for (List<Integer> group : groups.values()) {
            covers.add(coverage(group.stream().map(observations::get).toList()));
            if (withCurves) {
                group.stream()
                        .collect(Collectors.partitioningBy(
                                i -> observations.get(i).nodes() == 1))
                        .forEach((withinNode, members) -> curve(members, withinNode, observations, residuals)
                                .ifPresent(corrections::add));
            }
        }
        return new Calibrated(covers, corrections, extrapolationError);
    }

    private static Calibrated.Coverage coverage(List<Observation> group) {
        Map<String, Calibrated.Span> spans = new LinkedHashMap<>();
        for (Observation observation : group) {
            observation
                    .spec()
                    .propertyStream()
                    .filter(field -> field.getValue().isNumber())
                    .forEach(field -> spans.merge(
                            field.getKey(),
                            new Calibrated.Span(
                                    field.getValue().doubleValue(),
                                    field.getValue().doubleValue()),
                            (a, b) -> new Calibrated.Span(Math.min(a.min(), b.min()), Math.max(a.max(), b.max()))));
        }
        return new Calibrated.Coverage(
                group.get(0).simulator().name(), group.get(0).where(), spans);
    }

    /** At each size, the mean of what is missed, weighted towards the largest runs. */
    private static Optional<Calibrated.Correction> curve(
            List<Integer> members, boolean withinNode, List<Observation> observations, double[] residuals) {
        NavigableMap<Double, List<Integer>> bySize = members.stream()
                .collect(Collectors.groupingBy(i -> observations.get(i).size(), TreeMap::new, Collectors.toList()));
        if (bySize.size() < MIN_SIZES) {
            return Optional.empty();
        }
        List<Double> factors = new ArrayList<>();
        for (List<Integer> atSize : bySize.values()) {
            double weights = 0;
            double sum = 0;
            for (int i : atSize) {
                double weight = Math.pow((double) observations.get(i).ranks(), 2);
                weights += weight;
                sum += weight * residuals[i];
            }
            factors.add(new BigDecimal(Math.max(1e-3, Math.min(1e3, Math.exp(sum / weights))), new MathContext(4))
                    .doubleValue());
        }
        Observation any = observations.get(members.get(0));
        return any.sizeField()
                .map(field -> new Calibrated.Correction(
                        any.simulator().name(), any.where(), withinNode, field, List.copyOf(bySize.keySet()), factors));
    }
}
