package dev.dryrack.analysis.check;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.dryrack.analysis.accuracy.Regime;
import dev.dryrack.kind.Metric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Draws the conclusions from all the jobs of a check. */
final class Review {
    private static final int MAX_OUTLIERS_NAMED = 3;
    private static final int MAX_CONTROLS = 8;

    private final Bench bench;
    private final List<CheckedJob> jobs;
    private final Map<CheckedJob, List<Suspect>> suspects = new LinkedHashMap<>();
    private final Map<CheckedJob, Ruling> rulings = new LinkedHashMap<>();
    private final Map<CheckedJob, String> stragglers;
    private final List<CheckedJob> controls;

    Review(Bench bench, List<CheckedJob> jobs) {
        this.bench = bench;
        this.jobs = jobs;
        this.stragglers = Stragglers.among(jobs);
        jobs.forEach(job -> suspects.put(job, Suspect.in(job.readings())));
        // One slow copy may be chance. Two of the same device, in one table or in several, are not.
        Map<List<String>, Integer> slowCopies = suspects.values().stream()
                .flatMap(List::stream)
                .collect(Collectors.toMap(
                        Suspect::devices, suspect -> suspect.outOfBand().size(), Integer::sum));
        suspects.forEach((job, found) -> rulings.put(
                job,
                Ruling.of(
                        job.readings(),
                        found.stream()
                                .filter(suspect -> !suspect.outOfBand().isEmpty()
                                        && slowCopies.getOrDefault(suspect.devices(), 0) > 1)
                                .toList())));
        this.controls = controls();
    }

    /** A run of each test that is never slower. Where runs of a test disagree, they were on different hardware. */
    private List<CheckedJob> controls() {
        return jobs.stream()
                .collect(groupingBy(CheckedJob::test, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(runs -> runs.stream()
                        .allMatch(
                                run -> !run.readings().isEmpty() && ruling(run).verdict() != Verdict.SLOWER))
                .map(runs -> runs.get(0))
                .limit(MAX_CONTROLS)
                .toList();
    }

    private Ruling ruling(CheckedJob job) {
        return requireNonNull(rulings.get(job));
    }

    Summary summary() {
        List<Summary.Job> reviewed = jobs.stream().map(this::review).toList();
        Verdict verdict = Verdict.ofAll(reviewed.stream().map(Summary.Job::verdict));
        List<String> standouts = new ArrayList<>(stragglers.values());
        suspects.forEach((job, found) -> found.forEach(
                suspect -> standouts.add(jobs.size() == 1 ? suspect.text() : job.name() + ": " + suspect.text())));
        return new Summary(verdict, explanation(reviewed), causes(reviewed), reviewed, standouts);
    }

    private Summary.Job review(CheckedJob job) {
        Ruling ruling = ruling(job);
        Verdict verdict = ruling.verdict();
        List<String> sentences = new ArrayList<>(ruling.sentences());
        List<Summary.Cause> causes = List.of();
        if (!ruling.blamed().isEmpty()) {
            Diagnosis diagnosis = new Diagnosis(bench, job, ruling.blamed(), controls);
            causes = verdict == Verdict.SLOWER ? diagnosis.causes(ruling.confirmed()) : causes;
            diagnosis
                    .lookalike()
                    .ifPresent(name -> sentences.add("The catalogue's " + name + " would give these results: is "
                            + bench.machine().name() + " the right machine?"));
        }
        sentences.addAll(job.leftOut());
        Metric metric = job.metric();
        return new Summary.Job(
                job.id(),
                job.name(),
                metric.name(),
                metric.unit(),
                metric.better(),
                verdict,
                String.join(" ", sentences),
                causes,
                standouts(job, verdict));
    }

    private List<Suspect> suspectsIn(CheckedJob job) {
        return suspects.getOrDefault(job, List.of());
    }

    private List<String> standouts(CheckedJob job, Verdict verdict) {
        List<String> found = new ArrayList<>();
        Optional.ofNullable(stragglers.get(job)).ifPresent(found::add);
        suspectsIn(job).forEach(suspect -> found.add(suspect.text()));
        if (verdict != Verdict.SLOWER && suspectsIn(job).isEmpty()) {
            Judgement.standing(job.readings(), Verdict.SLOWER).stream()
                    .collect(groupingBy(Reading::regime, TreeMap::new, Collectors.toList()))
                    .forEach((regime, slow) -> found.add(outvoted(regime, slow)));
        }
        return found;
    }

    /** Points that are too slow, but did not decide the verdict. */
    private static String outvoted(Regime regime, List<Reading> slow) {
        String where = slow.size() <= MAX_OUTLIERS_NAMED
                ? slow.stream().map(Words::place).collect(joining("; "))
                : regime.title();
        String text = "%s outside the band (%s): %s than the model."
                .formatted(Words.count(slow.size(), "point"), where, Words.pace(Reading.medianSlowdown(slow)));
        return regime.size() == Regime.Size.SMALL && slow.size() > MAX_OUTLIERS_NAMED
                ? text
                        + " Small messages did not decide, but look at how the test was launched, at the pinning of ranks, and at the network stack."
                : text;
    }

    private static String explanation(List<Summary.Job> reviewed) {
        if (reviewed.size() == 1) {
            return reviewed.get(0).explanation();
        }
        return reviewed.stream()
                .collect(groupingBy(Summary.Job::verdict, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(entry -> entry.getValue()
                        + (entry.getValue() == 1 ? " is " : " are ")
                        + entry.getKey().toString().replace('-', ' '))
                .collect(joining(", ", "Of " + reviewed.size() + " jobs, ", "."));
    }

    /** A fault that explains more jobs comes first, and among equals the one that the jobs rank higher. */
    private static List<Summary.Cause> causes(List<Summary.Job> reviewed) {
        record Mention(Summary.Job job, Summary.Cause cause, int rank) {}
        Map<String, List<Mention>> byName = new LinkedHashMap<>();
        for (Summary.Job job : reviewed) {
            for (int rank = 0; rank < job.causes().size(); rank++) {
                Summary.Cause cause = job.causes().get(rank);
                byName.computeIfAbsent(cause.name(), name -> new ArrayList<>()).add(new Mention(job, cause, rank));
            }
        }
        long slower =
                reviewed.stream().filter(job -> job.verdict() == Verdict.SLOWER).count();
        return byName.values().stream()
                .sorted(comparingInt((List<Mention> mentions) -> -mentions.size())
                        .thenComparingInt(mentions ->
                                mentions.stream().mapToInt(Mention::rank).sum()))
                .map(mentions -> {
                    Summary.Cause cause = mentions.get(0).cause();
                    String evidence = reviewed.size() == 1
                            ? cause.evidence()
                            : "For %d of %s. In %s: %s"
                                    .formatted(
                                            mentions.size(),
                                            Words.count(slower, "slower job"),
                                            mentions.get(0).job().name(),
                                            cause.evidence());
                    return new Summary.Cause(cause.name(), evidence, cause.remedy(), cause.overrides());
                })
                .toList();
    }
}
