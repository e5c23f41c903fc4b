package dev.dryrack.analysis.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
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
 * is cleared, and so is one whose bad runs are all explained by a partner that is slow with a cleared host too.
 */
final class Fleet {
    /** @param test equal for runs that can be held against each other */
    record Run(CheckSummary.Job job, Object test, @Nullable String failure, Map<String, String> slowLinks) {
        boolean passes() {
            return job.verdict().passes();
        }
    }

    private final List<Run> runs;

    Fleet(List<Run> runs) {
        this.runs = runs;
    }

    List<String> missingOf(List<String> expected) {
        Set<String> present = hostsOf(runs.stream());
        return expected.stream()
                .filter(host -> !present.contains(HostList.key(host)))
                .distinct()
                .toList();
    }

    List<CheckSummary.Suspect> suspects(List<String> missing) {
        Map<String, CheckSummary.Suspect> found = new LinkedHashMap<>();
        BiConsumer<String, String> blame =
                (host, evidence) -> found.putIfAbsent(HostList.key(host), new CheckSummary.Suspect(host, evidence));
        Set<String> everPassed = hostsOf(runs.stream().filter(Run::passes));
        for (Run run : runs) {
            run.slowLinks().forEach((host, evidence) -> blame.accept(host, "Its link is slow: " + evidence + "."));
            if (run.failure() != null) {
                blamedForFailure(run, run.failure(), everPassed)
                        .forEach(host -> blame.accept(
                                host, "It was in " + run.job().name() + ", which failed: " + run.failure() + "."));
            }
        }
        runs.stream().collect(groupingBy(Run::test, LinkedHashMap::new, Collectors.toList())).values().stream()
                .filter(ofTest -> ofTest.stream().anyMatch(Run::passes))
                .forEach(ofTest -> blameSlowHosts(ofTest, blame));
        missing.forEach(host -> blame.accept(host, "It is in no log."));
        return List.copyOf(found.values());
    }

    /** Those that the error names, or else those that have no good run. */
    private static List<String> blamedForFailure(Run run, String failure, Set<String> everPassed) {
        Set<String> words =
                Arrays.stream(failure.split("[^\\w.-]+")).map(HostList::key).collect(Collectors.toSet());
        List<String> named = run.job().hosts().stream()
                .filter(host -> words.contains(HostList.key(host)))
                .toList();
        return !named.isEmpty()
                ? named
                : run.job().hosts().stream()
                        .filter(host -> !everPassed.contains(HostList.key(host)))
                        .toList();
    }

    private static void blameSlowHosts(List<Run> ofTest, BiConsumer<String, String> blame) {
        Set<String> cleared = hostsOf(ofTest.stream().filter(Run::passes));
        IdentityHashMap<Run, List<String>> uncleared = new IdentityHashMap<>();
        Map<String, Integer> slowRuns = new HashMap<>();
        Set<String> proven = new HashSet<>();
        List<Run> slow = ofTest.stream()
                .filter(run ->
                        run.job().verdict() == Verdict.SLOWER && run.slowLinks().isEmpty())
                .toList();
        for (Run run : slow) {
            List<String> hosts = run.job().hosts().stream()
                    .filter(host -> !cleared.contains(HostList.key(host)))
                    .toList();
            uncleared.put(run, hosts);
            hosts.forEach(host -> slowRuns.merge(host, 1, Integer::sum));
            if (hosts.size() == 1) {
                proven.addAll(hosts);
            }
        }
        for (Run run : slow) {
            List<String> hosts = requireNonNull(uncleared.get(run));
            boolean explained = hosts.stream().anyMatch(proven::contains);
            int most = hosts.stream()
                    .mapToInt(host -> slowRuns.getOrDefault(host, 0))
                    .max()
                    .orElse(0);
            for (String host : hosts) {
                int count = slowRuns.getOrDefault(host, 0);
                if (explained ? proven.contains(host) : count == most) {
                    blame.accept(host, evidence(run, count, explained));
                }
            }
        }
    }

    private static String evidence(Run run, int slowRuns, boolean proven) {
        Double slowdown = run.job().slowdown();
        return "%s of a test is slower, where other hosts' runs are not: %s%s.%s"
                .formatted(
                        slowRuns == 1 ? "Its only run" : "Each of its " + slowRuns + " runs",
                        run.job().name(),
                        slowdown == null ? "" : " is " + Words.pace(slowdown) + " than the model",
                        proven ? "" : " Its partner has no good run either: pair each with a good host.");
    }

    private static Set<String> hostsOf(Stream<Run> some) {
        return some.flatMap(run -> run.job().hosts().stream())
                .map(HostList::key)
                .collect(Collectors.toSet());
    }
}
