package dev.dryrack.analysis.calibration;
import dev.dryrack.kind.Outcome;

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

    static List<Calibrated.Coverage> covers(List<Observation> observations) {
        return observations.stream()
                .collect(Collectors.groupingBy(Observation::group, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(CorrectionFit::coverage)
                .toList();
    }

    /** One for each workload and number of ranks a node, within a node and between nodes. */
    static List<Calibrated.Correction> curves(List<Observation> observations, List<Outcome> outcomes) {
        return IntStream.range(0, outcomes.size())
                .boxed()
                .filter(i -> observations.get(i).sizeField().isPresent())
                .collect(Collectors.groupingBy(
                        i -> {
                            Observation run = observations.get(i);
                            return List.of(run.group(), run.nodes() == 1, run.workload().ranksPerNode());
                        },
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .flatMap(members -> curve(members, observations, outcomes).stream())
                .toList();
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

    /** At each size, the mean of what is missed, in which the largest run has nearly all the weight. */
    private static Optional<Calibrated.Correction> curve(List<Integer> members, List<Observation> observations, List<Outcome> outcomes) {
        Observation any = observations.get(members.get(0));
        String field = any.sizeField().orElseThrow();
        NavigableMap<Double, List<Integer>> bySize = members.stream()
                .collect(Collectors.groupingBy(i -> observations.get(i).size(field), TreeMap::new, Collectors.toList()));
        if (bySize.size() < MIN_SIZES) {
            return Optional.empty();
        }
        List<Double> factors = new ArrayList<>();
        for (List<Integer> atSize : bySize.values()) {
            double weights = 0;
            double sum = 0;
            for (int i : atSize) {
                double weight = Math.pow((double) observations.get(i).ranks(), 4);
                weights += weight;
                sum += weight * observations.get(i).slowness(outcomes.get(i));
            }
            factors.add(new BigDecimal(Math.max(1e-3, Math.min(1e3, Math.exp(sum / weights))), new MathContext(4))
                    .doubleValue());
        }
        return Optional.of(new Calibrated.Correction(
                any.simulator().name(),
                any.where(),
                any.nodes() == 1,
                any.workload().ranksPerNode(),
                field,
                List.copyOf(bySize.keySet()),
                factors,
                field.equals("bytes") ? bundling(members, observations, outcomes) : null));
    }

    /** Every rank needs a block of every other's, so an algorithm that sends fewer messages than that bundles them. */
    private static Calibrated.@Nullable Bundling bundling(List<Integer> members, List<Observation> observations, List<Outcome> outcomes) {
        long ranks = members.stream().mapToLong(i -> observations.get(i).ranks()).max().orElseThrow();
        return members.stream()
                .filter(i -> observations.get(i).ranks() == ranks)
                .filter(i -> observations.get(i).size("totalBytes") > observations.get(i).size("bytes"))
                .filter(i -> {
                    double messages = outcomes.get(i).details().path("messages").asDouble(0);
                    return messages >= ranks && messages < (double) ranks * (ranks - 1);
                })
                .map(i -> observations.get(i).size("bytes"))
                .max(Double::compare)
                .map(upTo -> new Calibrated.Bundling(upTo, (int) ranks))
                .orElse(null);
    }
}
