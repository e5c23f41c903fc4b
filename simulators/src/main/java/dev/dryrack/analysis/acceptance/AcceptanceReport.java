package dev.dryrack.analysis.acceptance;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.dryrack.analysis.check.Check;
import dev.dryrack.analysis.check.CheckSummary;
import dev.dryrack.analysis.check.HostList;
import dev.dryrack.analysis.check.Verdict;
import dev.dryrack.analysis.check.Words;
import dev.dryrack.analysis.report.Chart;
import dev.dryrack.analysis.report.Document;
import dev.dryrack.analysis.report.Document.Tone;
import dev.dryrack.job.Point;
import dev.dryrack.job.Provenance;
import dev.dryrack.kind.Metric;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A check as a report that can go to a vendor: the verdict, the hosts to look at, a row for each host, and the runs. */
public final class AcceptanceReport {
    private static final int MAX_RUNS_DRAWN = 12;

    private final CheckSummary summary;
    private final List<Document.Block> blocks = new ArrayList<>();

    private AcceptanceReport(CheckSummary summary) {
        this.summary = summary;
    }

    /** @param points the check's own */
    public static Document of(CheckSummary summary, Iterable<Point> points, Provenance provenance) {
        AcceptanceReport report = new AcceptanceReport(summary);
        report.addVerdict();
        report.addCauses();
        report.addHosts();
        report.addRuns(points);
        report.section("Method");
        report.blocks.add(new Document.Paragraph(
                ("Measured values are from the logs and jobs named above. Expected values are simulated by Dryrack %s, model"
                                + " version %s. The largest sizes of a run decide. Each run's text gives its band, which is the model's"
                                + " measured error unless it says otherwise. A cause is a hypothesis until its command confirms it.")
                        .formatted(provenance.version(), provenance.modelVersion())));
        return new Document("Dryrack check", report.blocks);
    }

    private void section(String title) {
        blocks.add(new Document.Heading(1, title));
    }

    private void addVerdict() {
        String against = summary.machine() == null ? "" : ", against a simulation of " + summary.machine();
        blocks.add(new Document.Paragraph(
                "Verdict: " + summary.verdict().words() + against + ".", toneOf(summary.verdict())));
        blocks.add(new Document.Paragraph(summary.explanation()));
        if (!summary.suspects().isEmpty()) {
            section("Hosts to send back or look at");
            blocks.add(new Document.Table(
                    List.of("Host", "Evidence"),
                    summary.suspects().stream()
                            .map(suspect -> new Document.Row(List.of(suspect.host(), suspect.evidence()), Tone.BAD))
                            .toList()));
        }
    }

    private void addCauses() {
        if (summary.causes().isEmpty()) {
            return;
        }
        section("Possible causes, the likeliest first");
        CheckSummary.NextStep next = summary.nextStep();
        if (next != null) {
            blocks.add(new Document.Paragraph(next.why()));
            blocks.add(new Document.Code(next.command()));
        }
        for (CheckSummary.Cause cause : summary.causes()) {
            blocks.add(new Document.Heading(2, cause.name()));
            blocks.add(new Document.Paragraph(cause.evidence() + "\n" + cause.remedy()));
        }
    }

    private void addHosts() {
        List<HostStanding> hosts = HostStanding.allIn(summary).stream()
                .filter(HostStanding::isHost)
                .sorted(comparing(
                        host -> List.of(Tone.BAD, Tone.DOUBT, Tone.GOOD).indexOf(toneOf(host.mark()))))
                .toList();
        if (hosts.isEmpty()) {
            return;
        }
        Map<String, List<CheckSummary.Job>> runsOf = new HashMap<>();
        summary.jobs()
                .forEach(job -> job.hosts()
                        .forEach(host -> runsOf.computeIfAbsent(HostList.key(host), key -> new ArrayList<>())
                                .add(job)));
        List<Document.Row> rows = new ArrayList<>();
        Map<HostStanding.Mark, List<Chart.Dot>> dots = new EnumMap<>(HostStanding.Mark.class);
        for (HostStanding host : hosts) {
            List<CheckSummary.Job> runs = runsOf.getOrDefault(HostList.key(host.name()), List.of());
            double[] slowdowns = runs.stream()
                    .flatMap(run -> Stream.ofNullable(run.slowdown()))
                    .mapToDouble(Double::doubleValue)
                    .sorted()
                    .toArray();
            boolean timed = slowdowns.length > 0;
            rows.add(new Document.Row(
                    List.of(
                            host.name(),
                            wordsFor(host.mark()),
                            runs.stream().filter(run -> run.verdict().passes()).count() + " of " + runs.size(),
                            timed ? Words.pace(slowdowns[0]) : "",
                            timed ? Words.pace(slowdowns[slowdowns.length - 1]) : ""),
                    toneOf(host.mark())));
            if (timed) {
                dots.computeIfAbsent(host.mark(), mark -> new ArrayList<>())
                        .add(new Chart.Dot(rows.size(), slowdowns[0]));
            }
        }
        section("Hosts");
        if (hosts.size() > 2 && !dots.isEmpty()) {
            blocks.add(new Chart(
                    "Each host's best run",
                    new Chart.Axis("Row of the table below", Chart.Scale.LINEAR),
                    new Chart.Axis("Time over the model's", Chart.Scale.LINEAR),
                    dots.entrySet().stream()
                            .map(entry -> new Chart.Series(
                                    wordsFor(entry.getKey()), toneOf(entry.getKey()), false, entry.getValue()))
                            .toList()));
        }
        blocks.add(
                new Document.Table(List.of("Host", "Result", "Runs passed", "Best, against the model", "Worst"), rows));
    }

    private void addRuns(Iterable<Point> points) {
        List<CheckSummary.Job> worstFirst = summary.jobs().stream()
                .sorted(comparing(CheckSummary.Job::verdict)
                        .thenComparingDouble(job -> -requireNonNullElse(job.slowdown(), 0.0)))
                .toList();
        // Beside the bad runs, one good one shows what they should look like.
        long bad = worstFirst.stream().filter(job -> !job.verdict().passes()).count();
        List<CheckSummary.Job> drawn = worstFirst.stream()
                .limit(worstFirst.size() <= MAX_RUNS_DRAWN ? MAX_RUNS_DRAWN : Math.min(MAX_RUNS_DRAWN, bad + 1))
                .toList();
        Map<String, List<Point>> pointsOf = new HashMap<>();
        drawn.forEach(job -> pointsOf.put(job.job(), new ArrayList<>()));
        for (Point point : points) {
            List<Point> ofJob = pointsOf.get(point.params().path("job").asString(""));
            if (ofJob != null && point.metrics().containsKey(Check.RATIO.name())) {
                ofJob.add(point);
            }
        }
        section(drawn.size() < worstFirst.size() ? "The worst runs" : "Runs");
        for (CheckSummary.Job job : drawn) {
            blocks.add(new Document.Heading(2, job.name() + ": " + job.verdict().words()));
            blocks.add(new Document.Paragraph(Stream.concat(Stream.of(job.explanation()), job.standouts().stream())
                    .collect(joining("\n"))));
            List<Point> own = pointsOf.getOrDefault(job.job(), List.of());
            if (!own.isEmpty()) {
                blocks.add(chart(job, own));
            }
        }
        if (drawn.size() < worstFirst.size()) {
            section("All runs");
            blocks.add(new Document.Table(
                    List.of("Verdict", "Against the model", "Run"),
                    worstFirst.stream()
                            .map(job -> new Document.Row(
                                    List.of(
                                            job.verdict().words(),
                                            job.slowdown() == null ? "" : Words.pace(job.slowdown()),
                                            job.name()),
                                    toneOf(job.verdict())))
                            .toList()));
        }
    }

    /** As ratios, since on the axis of a curve that spans decades a fifth cannot be seen. */
    private static Chart chart(CheckSummary.Job job, List<Point> points) {
        boolean bySize = points.stream().allMatch(point -> sizeOf(point) >= 0);
        List<Chart.Dot> measured = new ArrayList<>();
        List<Chart.Dot> model = new ArrayList<>();
        for (Point point : points) {
            double x = bySize ? sizeOf(point) : measured.size() + 1;
            double band = value(point, Check.HIGH) / value(point, Check.EXPECTED);
            measured.add(new Chart.Dot(x, value(point, Check.RATIO)));
            model.add(new Chart.Dot(x, 1, 1 / band, band));
        }
        return new Chart(
                "Measured over simulated %s (%s is better)".formatted(job.metric(), Names.of(job.better())),
                bySize
                        ? new Chart.Axis("Size", Chart.Scale.BYTES)
                        : new Chart.Axis("Point, in the log's order", Chart.Scale.LINEAR),
                new Chart.Axis("Ratio", Chart.Scale.LOG),
                List.of(
                        new Chart.Series("Measured", job.verdict().isBad() ? Tone.BAD : Tone.PLAIN, bySize, measured),
                        new Chart.Series("Simulated, with its band", Tone.DOUBT, true, model)));
    }

    /** That of a point whose job sweeps nothing else, and otherwise -1. */
    private static double sizeOf(Point point) {
        ObjectNode params = point.params();
        return params.size() > 2
                ? -1
                : params.propertyStream()
                        .filter(param -> param.getKey().toLowerCase(Locale.ROOT).endsWith("bytes"))
                        .mapToDouble(param -> param.getValue().asDouble(-1))
                        .findFirst()
                        .orElse(-1);
    }

    private static double value(Point point, Metric metric) {
        return requireNonNull(point.metrics().get(metric.name()));
    }

    private static String wordsFor(HostStanding.Mark mark) {
        return switch (mark) {
            case PASS -> "passed";
            case FAILURE -> "failed";
            case ERROR -> "not judged";
        };
    }

    private static Tone toneOf(HostStanding.Mark mark) {
        return switch (mark) {
            case PASS -> Tone.GOOD;
            case FAILURE -> Tone.BAD;
            case ERROR -> Tone.DOUBT;
        };
    }

    private static Tone toneOf(Verdict verdict) {
        return verdict.passes() ? Tone.GOOD : verdict.isBad() ? Tone.BAD : Tone.DOUBT;
    }
}
