package dev.dryrack.analysis.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which hosts to blame. A bad host spoils every run that it is in, so a host that also has a good run of the same test
 * is cleared, and so is one whose bad runs are all explained by a partner with more of them.
 */
final class Fleet {
    /** @param test equal for runs that can be held against each other */
    record Attendance(
            CheckSummary.Job job, Object test, @Nullable String failure) {}

    private final List<Attendance> runs;
    private final Map<String, List<Attendance>> runsByHost = new HashMap<>();

    Fleet(List<Attendance> runs) {
        this.runs = runs;
        for (Attendance run : runs) {
            for (String host : run.job().hosts()) {
                runsByHost
                        .computeIfAbsent(HostList.key(host), key -> new ArrayList<>())
                        .add(run);
            }
        }
    }

    List<String> missingOf(List<String> expected) {
        return expected.stream()
                .filter(host -> !runsByHost.containsKey(HostList.key(host)))
                .distinct()
                .toList();
    }

    List<CheckSummary.Suspect> suspects(List<String> missing) {
        Map<String, CheckSummary.Suspect> found = new LinkedHashMap<>();
        BiConsumer<String, String> blame =
                (host, evidence) -> found.putIfAbsent(HostList.key(host), new CheckSummary.Suspect(host, evidence));
        Set<Object> passedSomewhere = runs.stream()
                .filter(run -> run.job().verdict().passes())
                .map(Attendance::test)
                .collect(Collectors.toSet());
        for (Attendance run : runs) {
            if (run.failure() != null) {
                blamedForFailure(run, run.failure())
                        .forEach(host -> blame.accept(
                                host, "It was in " + run.job().name() + ", which failed: " + run.failure() + "."));
            } else if (run.job().verdict() == Verdict.SLOWER && passedSomewhere.contains(run.test())) {
                blamedForSlowness(run)
                        .forEach((host, count) -> blame.accept(
                                host,
                                (count == 1 ? "Its only run" : "Each of its " + count + " runs")
                                        + " of a test is slower, where other hosts' runs are not: "
                                        + run.job().name() + "."));
            }
        }
        missing.forEach(host -> blame.accept(host, "It is in no log."));
        return List.copyOf(found.values());
    }

    /** Those that the error names, or else those that have no good run. */
    private List<String> blamedForFailure(Attendance run, String failure) {
        Set<String> words =
                Arrays.stream(failure.split("[^\\w.-]+")).map(HostList::key).collect(Collectors.toSet());
        List<String> named = run.job().hosts().stream()
                .filter(host -> words.contains(HostList.key(host)))
                .toList();
        return !named.isEmpty()
                ? named
                : run.job().hosts().stream()
                        .filter(host -> runsOf(host)
                                .noneMatch(other -> other.job().verdict().passes()))
                        .toList();
    }

    /** Each with its number of runs of this test. */
    private Map<String, Integer> blamedForSlowness(Attendance run) {
        Map<String, Integer> alwaysSlow = new LinkedHashMap<>();
        for (String host : run.job().hosts()) {
            List<Attendance> same = runsOf(host)
                    .filter(other -> other.test().equals(run.test()))
                    .toList();
            if (same.stream().noneMatch(other -> other.job().verdict().passes())) {
                alwaysSlow.put(host, same.size());
            }
        }
        int most = alwaysSlow.values().stream().max(Integer::compare).orElse(0);
        alwaysSlow.values().removeIf(count -> count < most);
        return alwaysSlow;
    }

    private Stream<Attendance> runsOf(String host) {
        return runsByHost.getOrDefault(HostList.key(host), List.of()).stream();
    }
}
