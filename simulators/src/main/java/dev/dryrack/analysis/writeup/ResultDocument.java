package dev.dryrack.analysis.writeup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.analysis.report.Bars;
import dev.dryrack.analysis.report.Chart;
import dev.dryrack.analysis.report.Document;
import dev.dryrack.analysis.study.StudyDocument;
import dev.dryrack.analysis.study.StudySummary;
import dev.dryrack.job.Decision;
import dev.dryrack.job.Explanation;
import dev.dryrack.job.GoalSummary;
import dev.dryrack.job.InquiryPlan;
import dev.dryrack.job.JobPlan;
import dev.dryrack.job.JobRequest;
import dev.dryrack.job.Params;
import dev.dryrack.job.Point;
import dev.dryrack.job.Result;
import dev.dryrack.job.Sampling;
import dev.dryrack.kind.Metric;
import dev.dryrack.prediction.Band;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A job's result as a document: the answer, charts, the points, and what they rest on. */
public final class ResultDocument {
    static final int MAX_ROWS = 1000;
    private static final int MAX_CHARTS = 3;
    private static final int MAX_WARNINGS = 50;

    private final JobPlan plan;
    private final Result result;
    private final Optional<GoalSummary> goal;
    private final Set<Integer> best;
    private final Set<Integer> unmet;
    private final List<Document.Block> blocks = new ArrayList<>();

    private ResultDocument(JobPlan plan, Result result) {
        this.plan = plan;
        this.result = result;
        goal = GoalSummary.in(result.summary());
        best = Set.copyOf(goal.map(GoalSummary::best).orElse(List.of()));
        unmet = Set.copyOf(
                summary().path("unmet").valueStream().map(JsonNode::asInt).toList());
    }

    /**
     * @param result with all its points
     * @param flaw why the job is not whole, if it is not
     * @param explanations gives a point's, by its index
     */
    public static Document of(
            JobPlan plan, Result result, @Nullable String flaw, IntFunction<Explanation> explanations) {
        ObjectNode summary = result.summary();
        if (summary != null && plan instanceof InquiryPlan<?> inquiry && inquiry.summaryType() == StudySummary.class) {
            return StudyDocument.of(
                    Binder.read(
                            StudySummary.class, summary.deepCopy().without(List.of("unmet", "best", "decision")), ""),
                    result.provenance().madeBy());
        }
        return new ResultDocument(plan, result).write(flaw, explanations);
    }

    private ObjectNode summary() {
        return requireNonNullElse(result.summary(), Json.object());
    }

    private Document write(@Nullable String flaw, IntFunction<Explanation> explanations) {
        JobRequest request = plan.request();
        List<Point> ran =
                result.points().stream().filter(point -> point.error() == null).toList();
        if (flaw != null) {
            blocks.add(new Document.Paragraph("This job is not whole: " + flaw, Document.Tone.DOUBT));
        }
        goal.ifPresent(summary -> answer(summary.decision()));
        summary()
                .path("headline")
                .asStringOpt()
                .ifPresent(headline -> blocks.add(new Document.Paragraph(headline, Document.Tone.GOOD)));
        if (goal.isEmpty() && !unmet.isEmpty()) {
            blocks.add(new Document.Paragraph(
                    "Points that miss the requirements: " + unmet.size() + " of "
                            + result.points().size() + ".",
                    Document.Tone.BAD));
        }
        if (request.description() != null) {
            blocks.add(new Document.Paragraph(request.description()));
        }
        blocks.add(new Document.Paragraph(
                "These numbers are " + result.source() + "." + (best.isEmpty() ? "" : " Green marks an answer.")
                        + (unmet.isEmpty() ? "" : " Red marks a point that misses the requirements.")));

        goal.ifPresent(summary -> frontier(summary.decision(), ran));
        if (ran.size() > 1) {
            Stream.concat(
                            goal.map(summary -> summary.decision().objective()).stream(),
                            result.metrics().keySet().stream())
                    .distinct()
                    .filter(name -> !Band.isFactor(name))
                    .flatMap(name -> Stream.ofNullable(result.metrics().get(name)))
                    .limit(MAX_CHARTS)
                    .forEach(metric -> chart(metric, ran));
        }
        if (ran.size() == 1 || best.size() == 1) {
            Point point = ran.stream()
                    .filter(one -> ran.size() == 1 || best.contains(one.index()))
                    .findFirst()
                    .orElseThrow();
            breakdown(point, explanations.apply(point.index()));
        }
        points();
        warnings();
        blocks.addAll(new Basis(plan, result.source(), result.provenance())
                .blocks(ran.stream().map(Point::index).toList(), 1));
        return new Document(request.title(), blocks);
    }

    private void answer(Decision decision) {
        List<String> sentences = decision.sentences();
        blocks.add(new Document.Paragraph(sentences.get(0), decision.met() ? Document.Tone.GOOD : Document.Tone.BAD));
        sentences.stream().skip(1).map(Document.Paragraph::new).forEach(blocks::add);
    }

    private void frontier(Decision decision, List<Point> ran) {
        Metric against = result.metrics().get(decision.against());
        if (against == null || decision.frontier().isEmpty()) {
            return;
        }
        Metric objective = result.metrics().get(decision.objective());
        var ruler = objective == null
                ? SweepChart.Ruler.of(decision.objective(), ran.get(0).params().path(decision.objective()))
                : new SweepChart.Ruler(objective.heading(), 1);
        Set<Integer> unbeaten = Set.copyOf(
                decision.frontier().stream().map(Decision.Unbeaten::index).toList());
        Function<Predicate<Integer>, List<Chart.Dot>> dots = wanted -> Sampling.of(
                ran.stream()
                        .filter(point ->
                                wanted.test(point.index()) && point.metrics().containsKey(against.name()))
                        .flatMap(point -> point.amountOf(decision.objective()).stream()
                                .map(x -> new Chart.Dot(
                                        x / ruler.one(),
                                        requireNonNull(point.metrics().get(against.name())))))
                        .toList(),
                MAX_ROWS / 2);
        // The series that comes first is drawn on top.
        List<Chart.Series> series = Stream.of(
                        new Chart.Series("the answer", Document.Tone.GOOD, false, dots.apply(best::contains)),
                        new Chart.Series(
                                "beaten by nothing",
                                Document.Tone.PLAIN,
                                decision.per().isEmpty(),
                                dots.apply(unbeaten::contains)),
                        new Chart.Series(
                                "beaten on both",
                                Document.Tone.DOUBT,
                                false,
                                dots.apply(index -> !unbeaten.contains(index))))
                .filter(one -> !one.dots().isEmpty())
                .toList();
        List<Chart.Dot> all = dots.apply(index -> true);
        blocks.add(new Chart(
                against.name() + " against " + Params.heading(decision.objective()),
                Chart.Axis.suiting(ruler.label(), all.stream().mapToDouble(Chart.Dot::x)),
                Chart.Axis.suiting(against.heading(), all.stream().mapToDouble(Chart.Dot::y)),
                series));
    }

    private void chart(Metric metric, List<Point> ran) {
        blocks.add(SweepChart.of(
                metric,
                ran.stream()
                        .flatMap(point -> point.amountOf(metric.name()).stream()
                                .map(value -> new SweepChart.Value(
                                        "",
                                        point.params(),
                                        value,
                                        Band.around(metric, point.metrics()).orElse(List.of()),
                                        tone(point))))
                        .toList()));
    }

    private void breakdown(Point point, Explanation explanation) {
        if (!explanation.breakdown().isEmpty()) {
            blocks.add(new Bars(
                    "Where the time of #" + point.index() + " goes",
                    "us",
                    explanation.breakdown().stream()
                            .map(share -> new Bars.Bar(share.name(), share.time(), Document.Tone.PLAIN))
                            .toList()));
        }
    }

    private Document.Tone tone(Point point) {
        if (best.contains(point.index())) {
            return Document.Tone.GOOD;
        }
        return point.error() != null || unmet.contains(point.index()) ? Document.Tone.BAD : Document.Tone.PLAIN;
    }

    private void points() {
        List<Point> shown = Sampling.of(result.points(), MAX_ROWS);
        List<String> paths = shown.stream()
                .flatMap(point -> point.params().propertyNames().stream())
                .distinct()
                .toList();
        List<String> columns = new ArrayList<>(List.of("#"));
        paths.forEach(path -> columns.add(Params.heading(path)));
        result.metrics().values().forEach(metric -> columns.add(metric.heading()));
        columns.add("bottleneck");
        List<Document.Row> rows = new ArrayList<>();
        for (Point point : shown) {
            String mark = best.contains(point.index()) ? ", best" : unmet.contains(point.index()) ? ", misses" : "";
            List<String> cells = new ArrayList<>(List.of(point.index() + mark));
            paths.forEach(path -> cells.add(Params.cell(path, point.params().path(path))));
            result.metrics()
                    .keySet()
                    .forEach(name ->
                            cells.add(point.amountOf(name).map(Metric::digits).orElse("")));
            cells.add(point.error() == null ? point.bottleneck() : "error: " + point.error());
            rows.add(new Document.Row(cells, tone(point)));
        }
        blocks.add(new Document.Heading(1, "Points"));
        if (shown.size() < result.points().size()) {
            blocks.add(new Document.Paragraph("These are " + shown.size() + " of "
                    + result.points().size() + ", spread over the sweep. The CSV has them all."));
        }
        blocks.add(new Document.Table(columns, rows));
    }

    private void warnings() {
        Map<String, List<String>> points = new LinkedHashMap<>();
        result.points()
                .forEach(point -> point.warnings()
                        .forEach(warning -> points.computeIfAbsent(warning, any -> new ArrayList<>())
                                .add("#" + point.index())));
        if (!points.isEmpty()) {
            blocks.add(new Document.Heading(
                    1,
                    points.size() > MAX_WARNINGS
                            ? "The first " + MAX_WARNINGS + " of " + points.size() + " warnings"
                            : "Warnings"));
            blocks.add(new Document.Table(
                    List.of("Points", "Warning"),
                    points.entrySet().stream()
                            .limit(MAX_WARNINGS)
                            .map(warning -> Document.Row.of(
                                    warning.getValue().size() > 8
                                            ? warning.getValue().size() + " points"
                                            : String.join(", ", warning.getValue()),
                                    warning.getKey()))
                            .toList()));
        }
    }
}
