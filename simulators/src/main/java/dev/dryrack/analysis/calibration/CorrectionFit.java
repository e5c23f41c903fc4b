package dev.dryrack.analysis.calibration;

import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Workload;
import dev.dryrack.machine.Calibrated;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws curves through what a fitted model still misses, and notes how far the measurements reached. */
final class CorrectionFit {
    /** With fewer sizes, a curve would only be the measurements played back. */
    private static final int MIN_SIZES = 3;

    private static final int NEIGHBOURS = 2;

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
                            return List.of(
                                    run.group(),
                                    run.nodes() == 1,
                                    run.workload().ranksPerNode());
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

    /** What is missed at one size and scale, in the mean over repeated runs. */
    private record Missed(long ranks, double slowness, String algorithm) {}

    private static Optional<Calibrated.Correction> curve(
            List<Integer> members, List<Observation> observations, List<Outcome> outcomes) {
        Observation any = observations.get(members.get(0));
        String field = any.sizeField().orElseThrow();
        NavigableMap<Double, NavigableMap<Long, List<Integer>>> bySize = members.stream()
                .collect(Collectors.groupingBy(
                        i -> observations.get(i).workload().bytesAs(field),
                        TreeMap::new,
                        Collectors.groupingBy(i -> observations.get(i).ranks(), TreeMap::new, Collectors.toList())));
        if (bySize.size() < MIN_SIZES) {
            return Optional.empty();
        }
        List<List<Missed>> largestFirst = bySize.values().stream()
                .map(byRanks -> byRanks.descendingMap().entrySet().stream()
                        .map(runs -> new Missed(
                                runs.getKey(),
                                runs.getValue().stream()
                                        .mapToDouble(i -> observations.get(i).slowness(outcomes.get(i)))
                                        .average()
                                        .orElseThrow(),
                                outcomes.get(runs.getValue().get(0))
                                        .details()
                                        .path("algorithm")
                                        .asString("")))
                        .toList())
                .toList();
        boolean mpi = any.workload().activity() == Workload.Activity.MPI_COLLECTIVE;
        boolean byBlock = mpi
                && members.stream()
                        .map(i -> observations.get(i).workload())
                        .anyMatch(run -> run.bytesAs(field) < run.bytesAs("totalBytes"));
        return Optional.of(new Calibrated.Correction(
                any.simulator().name(),
                any.where(),
                any.nodes() == 1,
                any.workload().ranksPerNode(),
                field,
                List.copyOf(bySize.keySet()),
                largestFirst.stream().map(CorrectionFit::factor).toList(),
                drifts(largestFirst),
                mpi
                        ? largestFirst.stream()
                                .map(scales -> scales.get(0).algorithm())
                                .toList()
                        : List.of(),
                byBlock ? (int) largestFirst.get(0).get(0).ranks() : null));
    }

    /** The largest run has nearly all the weight, as what is to be predicted is larger still. */
    private static double factor(List<Missed> scales) {
        double weights = 0;
        double sum = 0;
        for (Missed scale : scales) {
            double weight = Math.pow((double) scale.ranks(), 4);
            weights += weight;
            sum += weight * scale.slowness();
        }
        return rounded(Math.max(1e-3, Math.min(1e3, Math.exp(sum / weights))));
    }

    /** The root mean square over the neighbouring sizes, since one size alone may agree by chance. */
    private static List<Double> drifts(List<List<Missed>> largestFirst) {
        double[] squares = largestFirst.stream()
                .mapToDouble(scales -> scales.size() < 2
                        ? Double.NaN
                        : Math.pow(scales.get(0).slowness() - scales.get(1).slowness(), 2)
                                / Math.max(
                                        1,
                                        Math.log((double) scales.get(0).ranks()
                                                        / scales.get(1).ranks())
                                                / Math.log(2)))
                .toArray();
        OptionalDouble overall = Arrays.stream(squares).filter(Double::isFinite).average();
        if (overall.isEmpty()) {
            return List.of();
        }
        return IntStream.range(0, squares.length)
                .mapToObj(i -> Arrays.stream(
                                squares, Math.max(0, i - NEIGHBOURS), Math.min(squares.length, i + NEIGHBOURS + 1))
                        .filter(Double::isFinite)
                        .average()
                        .orElse(overall.getAsDouble()))
                .map(square -> rounded(Math.sqrt(square)))
                .toList();
    }

    private static double rounded(double value) {
        return new BigDecimal(value, new MathContext(4)).doubleValue();
    }
}
