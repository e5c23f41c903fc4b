package dev.dryrack.analysis.calibration;

import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Workload;
import dev.dryrack.machine.Calibrated;
import dev.dryrack.units.Digits;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** Draws curves through what a fitted model still misses, and notes how far the measurements reached. */
final class CorrectionFit {
    /** With fewer sizes, a curve would only be the measurements played back. */
    private static final int MIN_SIZES = 3;

    private static final int NEIGHBOURS = 2;

    /** Steps that scatter by this much count half as a trend. */
    private static final double AGREEING = 0.05;

    private static final double CARRIED_ON = 0.7;
    private static final double STEEPEST = 0.3;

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
        double[] steps =
                largestFirst.stream().mapToDouble(CorrectionFit::lastStep).toArray();
        boolean grown = Arrays.stream(steps).anyMatch(Double::isFinite);
        return Optional.of(new Calibrated.Correction(
                any.simulator().name(),
                any.where(),
                any.nodes() == 1,
                any.workload().ranksPerNode(),
                field,
                List.copyOf(bySize.keySet()),
                largestFirst.stream().map(CorrectionFit::factor).toList(),
                grown ? around(steps, CorrectionFit::drift) : List.of(),
                mpi
                        ? largestFirst.stream()
                                .map(scales -> scales.get(0).algorithm())
                                .toList()
                        : List.of(),
                mpi && grown ? around(steps, CorrectionFit::trend) : List.of(),
                (int) largestFirst.get(0).get(0).ranks()));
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

    /** How much more was missed at the largest scale than at the one before, for each doubling between them. */
    private static double lastStep(List<Missed> scales) {
        if (scales.size() < 2) {
            return Double.NaN;
        }
        double doublings =
                Math.log((double) scales.get(0).ranks() / scales.get(1).ranks()) / Math.log(2);
        return (scales.get(0).slowness() - scales.get(1).slowness()) / Math.sqrt(Math.max(1, doublings));
    }

    /** For each size, a statistic of its step and its neighbours', since one size alone says little. */
    private static List<Double> around(double[] steps, ToDoubleFunction<double[]> statistic) {
        double[] all = Arrays.stream(steps).filter(Double::isFinite).toArray();
        return IntStream.range(0, steps.length)
                .mapToObj(i -> Arrays.stream(
                                steps, Math.max(0, i - NEIGHBOURS), Math.min(steps.length, i + NEIGHBOURS + 1))
                        .filter(Double::isFinite)
                        .toArray())
                .map(near -> rounded(statistic.applyAsDouble(near.length > 0 ? near : all)))
                .toList();
    }

    private static double drift(double[] steps) {
        return Math.sqrt(StatUtils.sumSq(steps) / steps.length);
    }

    /** A step that neighbouring sizes agree on will mostly go on. One that they do not was chance. */
    private static double trend(double[] steps) {
        double median = StatUtils.percentile(steps, 50);
        double agreement = 1 / (1 + StatUtils.populationVariance(steps, median) / (AGREEING * AGREEING));
        return CARRIED_ON * agreement * Math.max(-STEEPEST, Math.min(STEEPEST, median));
    }

    private static double rounded(double value) {
        return Digits.round(value, 4);
    }
}
