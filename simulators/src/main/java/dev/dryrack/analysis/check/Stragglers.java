package dev.dryrack.analysis.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import tools.jackson.databind.node.ObjectNode;

/** Among runs of one test, those that are slower than the rest. Runs are held against each other, with no model. */
final class Stragglers {
    private static final int MIN_RUNS = 3;

    /** Three standard deviations, in median absolute deviations. */
    private static final double SIGNIFICANT = 3 * 1.4826;

    private Stragglers() {}

    /**
     * A sentence for each straggler.
     *
     * @param margin the fraction by which one must at least be slower
     */
    static Map<CheckedJob, String> among(List<CheckedJob> jobs, double margin) {
        Map<CheckedJob, String> found = new LinkedHashMap<>();
        jobs.stream()
                .filter(job -> !job.measured().isEmpty())
                .collect(groupingBy(CheckedJob::test, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(runs -> runs.size() >= MIN_RUNS)
                .forEach(runs -> found.putAll(amongRuns(runs, margin)));
        return found;
    }

    private static Map<CheckedJob, String> amongRuns(List<CheckedJob> runs, double margin) {
        Map<ObjectNode, Double> usual = new HashMap<>();
        runs.stream()
                .flatMap(run -> run.measured().stream())
                .collect(groupingBy(CheckedJob.Measured::spec))
                .forEach((spec, repeats) -> {
                    if (repeats.size() >= MIN_RUNS) {
                        // One bad host of four spoils half the pairs, so the fastest third set the standard.
                        usual.put(spec, rankedAt(3, repeats.stream().mapToDouble(CheckedJob.Measured::cost)));
                    }
                });
        Map<CheckedJob, Double> paces = new LinkedHashMap<>();
        runs.forEach(run -> pace(run, usual).ifPresent(pace -> paces.put(run, pace)));
        if (paces.isEmpty()) {
            return Map.of();
        }
        double scatter = rankedAt(2, paces.values().stream().mapToDouble(pace -> Math.max(pace, 1 / pace)));
        double limit = Math.max(1 + margin, Math.pow(scatter, SIGNIFICANT));
        double middle = rankedAt(2, paces.values().stream().mapToDouble(pace -> pace));
        Map<CheckedJob, String> found = new LinkedHashMap<>();
        paces.forEach((run, pace) -> {
            // Where most runs would be stragglers, it may be the few that are odd: the model then has a say.
            if (pace > limit && (pace > limit * middle || isSlowerThanModel(run, margin))) {
                found.put(
                        run,
                        "%s is a straggler: %s than is usual in %d runs of this test."
                                .formatted(run.name(), Words.pace(pace), paces.size()));
            }
        });
        return found;
    }

    private static boolean isSlowerThanModel(CheckedJob run, double margin) {
        return !run.readings().isEmpty()
                && Reading.medianSlowdown(
                                CurveVerdict.ofEachModel(run.readings()).get(0).deciding())
                        > 1 + margin;
    }

    /** The value that ends the lowest half, or third, of them. */
    private static double rankedAt(int parts, DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted[(sorted.length - 1) / parts];
    }

    /** A run's slowdown against the usual, on the larger half of its sizes, where noise matters least. */
    private static Optional<Double> pace(CheckedJob run, Map<ObjectNode, Double> usual) {
        List<CheckedJob.Measured> shared = run.measured().stream()
                .filter(point -> usual.containsKey(point.spec()))
                .toList();
        if (shared.isEmpty()) {
            return Optional.empty();
        }
        long[] sizes = shared.stream()
                .mapToLong(point -> point.workload().bytes())
                .sorted()
                .toArray();
        long from = sizes[Math.max(0, Math.min(sizes.length / 2, sizes.length - MIN_RUNS))];
        return Optional.of(Reading.median(shared.stream()
                .filter(point -> point.workload().bytes() >= from)
                .mapToDouble(point -> point.cost() / requireNonNull(usual.get(point.spec())))));
    }
}
