package dev.dryrack.analysis.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.dryrack.analysis.accuracy.Regime;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** Among runs of one test, those that are slower than the rest. Runs are held against each other, with no model. */
final class Stragglers {
    private static final int MIN_RUNS = 3;

    /** Three standard deviations, in median absolute deviations. */
    private static final double SIGNIFICANT = 3 * 1.4826;

    private Stragglers() {}

    /** A sentence for each straggler. */
    static Map<CheckedJob, String> among(List<CheckedJob> jobs) {
        Map<CheckedJob, String> found = new LinkedHashMap<>();
        jobs.stream()
                .filter(job -> !job.measured().isEmpty())
                .collect(groupingBy(CheckedJob::test, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(runs -> runs.size() >= MIN_RUNS)
                .forEach(runs -> found.putAll(amongRuns(runs)));
        return found;
    }

    private static Map<CheckedJob, String> amongRuns(List<CheckedJob> runs) {
        Map<ObjectNode, Double> usual = new HashMap<>();
        runs.stream()
                .flatMap(run -> run.measured().stream())
                .collect(groupingBy(CheckedJob.Measured::spec))
                .forEach((spec, repeats) -> {
                    if (repeats.size() >= MIN_RUNS) {
                        usual.put(spec, Reading.median(repeats.stream().mapToDouble(CheckedJob.Measured::cost)));
                    }
                });
        Map<CheckedJob, Double> paces = new LinkedHashMap<>();
        runs.forEach(run -> pace(run, usual).ifPresent(pace -> paces.put(run, pace)));
        double scatter = Reading.median(paces.values().stream().mapToDouble(pace -> Math.max(pace, 1 / pace)));
        double limit = Math.max(1 + Regime.SPREAD, Math.pow(scatter, SIGNIFICANT));
        Map<CheckedJob, String> found = new LinkedHashMap<>();
        paces.forEach((run, pace) -> {
            if (pace > limit) {
                found.put(
                        run,
                        "%s is a straggler: %s than the median of %d runs of this test."
                                .formatted(run.name(), Words.pace(pace), paces.size()));
            }
        });
        return found;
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
