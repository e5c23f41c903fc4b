package dev.dryrack.analysis.check;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.dryrack.analysis.accuracy.Regime;
import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Metric;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws the conclusions from all the jobs of a check. */
final class Review {
    private static final int MAX_OUTLIERS_NAMED = 3;
    private static final int MAX_CONTROLS = 8;
    private static final int MAX_CAUSES = 8;

    private final CheckSpec spec;
    private final Map<String, CheckSummary.NextStep> nextSteps = new HashMap<>();
    private final List<CheckedJob> jobs;
    private final List<Measurements> unreadable;
    private final Map<CheckedJob, List<SlowDevice>> suspects = new LinkedHashMap<>();
    private final Map<CheckedJob, JobVerdict> jobVerdicts = new LinkedHashMap<>();
    private final Map<CheckedJob, String> stragglers;
    private final List<CheckedJob> controls;

    Review(List<CheckedJob> jobs, List<Measurements> unreadable, CheckSpec spec) {
        this.spec = spec;
        this.unreadable = unreadable;
        this.jobs = jobs;
        this.stragglers = Stragglers.among(jobs, requireNonNullElse(spec.tolerance(), Regime.SPREAD));
        jobs.forEach(job -> suspects.put(job, SlowDevice.in(job.readings())));
        // One slow copy may be chance. Two of the same device, in one table or in several, are not.
        Map<List<String>, Integer> slowCopies = suspects.values().stream()
                .flatMap(List::stream)
                .collect(Collectors.toMap(
                        SlowDevice::devices, suspect -> suspect.outOfBand().size(), Integer::sum));
        suspects.forEach((job, found) -> jobVerdicts.put(
                job,
                JobVerdict.of(
                                job.readings(),
                                found.stream()
                                        .filter(suspect -> !suspect.outOfBand().isEmpty()
                                                && slowCopies.getOrDefault(suspect.devices(), 0) > 1)
                                        .toList())
                        .given(job.evidence())));
        this.controls = controls();
    }

    /** A run of each test that is never slower. Where runs of a test disagree, they were on different hardware. */
    private List<CheckedJob> controls() {
        return jobs.stream()
                .collect(groupingBy(CheckedJob::test, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(runs -> runs.stream()
                        .allMatch(run ->
                                !run.readings().isEmpty() && !verdict(run).isBad()))
                .map(runs -> runs.get(0))
                .limit(MAX_CONTROLS)
                .toList();
    }

    private JobVerdict jobVerdict(CheckedJob job) {
        return requireNonNull(jobVerdicts.get(job));
    }

    private Verdict verdict(CheckedJob job) {
        if (job.failure() != null) {
            return Verdict.FAILED;
        }
        if (stragglers.containsKey(job) || !job.slowLinks().isEmpty()) {
            return Verdict.SLOWER;
        }
        Verdict ofCurve = jobVerdict(job).verdict();
        return ofCurve.passes() && job.mostlyUnjudged() ? Verdict.NOT_MODELLED : ofCurve;
    }

    CheckSummary summary(Set<String> machines) {
        List<Fleet.Run> runs = jobs.stream()
                .map(job -> new Fleet.Run(review(job), job.test(), job.failure(), job.slowLinks()))
                .toList();
        List<CheckSummary.Job> reviewed = Stream.concat(
                        runs.stream().map(Fleet.Run::job), unreadable.stream().map(Review::unread))
                .toList();
        Fleet fleet = new Fleet(runs);
        List<String> missing = fleet.missingOf(spec.expectedHosts());
        Verdict verdict =
                missing.isEmpty() ? Verdict.ofAll(reviewed.stream().map(CheckSummary.Job::verdict)) : Verdict.FAILED;
        String explanation =
                explanation(reviewed) + (missing.isEmpty() ? "" : " No log has " + missing.size() + " of the hosts.");
        List<String> standouts = new ArrayList<>(stragglers.values());
        suspects.forEach((job, found) -> found.forEach(
                suspect -> standouts.add(jobs.size() == 1 ? suspect.text() : job.name() + ": " + suspect.text())));
        List<CheckSummary.Cause> causes = causes(reviewed);
        return new CheckSummary(
                verdict,
                explanation,
                causes,
                reviewed,
                standouts,
                fleet.suspects(missing),
                machines.isEmpty() ? null : String.join(", ", machines),
                causes.isEmpty() ? null : nextSteps.get(causes.get(0).name()));
    }

    private static CheckSummary.Job unread(Measurements log) {
        return new CheckSummary.Job(
                log.id(),
                log.name(),
                "",
                "",
                Metric.Better.LOWER,
                Verdict.NOT_MODELLED,
                "It could not be read: " + log.unreadable(),
                List.of(),
                List.of(),
                List.of(),
                null,
                null);
    }

    private static CheckSummary.Cause slowerThanItsPeers(String evidence) {
        return new CheckSummary.Cause(
                "straggler",
                "A run is slower than its peers",
                evidence,
                "Run the test again with its hosts paired otherwise, and see which of them the slowness follows.",
                Json.object(),
                null,
                null);
    }

    private static CheckSummary.Cause slowLinks(Map<String, String> evidenceByHost) {
        return new CheckSummary.Cause(
                "slow-link",
                "A host's link is slower than the others'",
                evidenceByHost.entrySet().stream()
                        .map(host -> host.getKey() + ": " + host.getValue() + ".")
                        .collect(joining(" ")),
                "Look at that host's cable, its port's negotiated rate, and its card's PCIe link.",
                Json.object(),
                null,
                null);
    }

    private CheckSummary.Job review(CheckedJob job) {
        JobVerdict jobVerdict = jobVerdict(job);
        Verdict verdict = verdict(job);
        List<String> sentences = new ArrayList<>();
        if (job.failure() != null) {
            sentences.add("The run failed: " + job.failure() + ".");
        }
        sentences.addAll(jobVerdict.sentences());
        List<CheckSummary.Cause> causes = List.of();
        if (verdict == jobVerdict.verdict() && !jobVerdict.blamed().isEmpty()) {
            Diagnosis diagnosis = new Diagnosis(job, jobVerdict, controls);
            if (verdict == Verdict.SLOWER) {
                Causes found = diagnosis.causes();
                causes = found.list();
                found.nextStep()
                        .ifPresent(step ->
                                nextSteps.putIfAbsent(found.list().get(0).name(), step));
            }
            // A log that names its device has settled that question.
            if (job.evidence().device().isEmpty()) {
                diagnosis
                        .lookalike()
                        .ifPresent(name -> sentences.add("The catalogue's " + name + " would give these results: is "
                                + job.model().machine().name() + " the right machine?"));
            }
        }
        String straggler = stragglers.get(job);
        if (straggler != null && verdict == Verdict.SLOWER && causes.isEmpty()) {
            sentences.add("It is slower than the other runs of its test.");
            causes = List.of(slowerThanItsPeers(straggler));
        }
        if (!job.slowLinks().isEmpty()) {
            causes = Stream.concat(Stream.of(slowLinks(job.slowLinks())), causes.stream())
                    .toList();
        }
        sentences.addAll(job.remarks());
        Metric metric = job.metric();
        return new CheckSummary.Job(
                job.id(),
                job.name(),
                metric.name(),
                metric.unit(),
                metric.better(),
                verdict,
                String.join(" ", sentences),
                causes,
                standouts(job, verdict),
                job.hosts(),
                job.machine(),
                jobVerdict.slowdown());
    }

    private List<SlowDevice> suspectsIn(CheckedJob job) {
        return suspects.getOrDefault(job, List.of());
    }

    private List<String> standouts(CheckedJob job, Verdict verdict) {
        List<String> found = new ArrayList<>();
        Optional.ofNullable(stragglers.get(job)).ifPresent(found::add);
        suspectsIn(job).forEach(suspect -> found.add(suspect.text()));
        if (verdict != Verdict.SLOWER && suspectsIn(job).isEmpty()) {
            CurveVerdict.standing(job.readings(), Verdict.SLOWER).stream()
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

    private static String explanation(List<CheckSummary.Job> reviewed) {
        if (reviewed.size() == 1) {
            return reviewed.get(0).explanation();
        }
        return reviewed.stream()
                .collect(groupingBy(CheckSummary.Job::verdict, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(entry -> entry.getValue()
                        + (entry.getKey() == Verdict.FAILED ? " " : entry.getValue() == 1 ? " is " : " are ")
                        + entry.getKey().words())
                .collect(joining(", ", "Of " + reviewed.size() + " jobs, ", "."));
    }

    /** Each job gives its first cause one vote, its second half a vote, and so on. */
    private static List<CheckSummary.Cause> causes(List<CheckSummary.Job> reviewed) {
        record Mention(CheckSummary.Job job, CheckSummary.Cause cause, int rank) {}
        Map<String, List<Mention>> byName = new LinkedHashMap<>();
        for (CheckSummary.Job job : reviewed) {
            for (int rank = 0; rank < job.causes().size(); rank++) {
                CheckSummary.Cause cause = job.causes().get(rank);
                byName.computeIfAbsent(cause.name(), name -> new ArrayList<>()).add(new Mention(job, cause, rank));
            }
        }
        long slower =
                reviewed.stream().filter(job -> job.verdict() == Verdict.SLOWER).count();
        return byName.values().stream()
                .sorted(comparingDouble((List<Mention> mentions) -> -mentions.stream()
                        .mapToDouble(mention -> 1.0 / (1 + mention.rank()))
                        .sum()))
                .limit(MAX_CAUSES)
                .map(mentions -> {
                    CheckSummary.Cause cause = mentions.get(0).cause();
                    String evidence = reviewed.size() == 1
                            ? cause.evidence()
                            : "For %d of %s. In %s: %s"
                                    .formatted(
                                            mentions.size(),
                                            Words.count(slower, "slower job"),
                                            mentions.get(0).job().name(),
                                            cause.evidence());
                    return cause.withEvidence(evidence);
                })
                .toList();
    }
}
