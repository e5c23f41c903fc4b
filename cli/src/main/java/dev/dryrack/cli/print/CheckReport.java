package dev.dryrack.cli.print;

import static java.util.stream.Collectors.groupingBy;

import dev.dryrack.analysis.check.CheckSummary;
import dev.dryrack.job.Evaluation;
import dev.dryrack.job.Params;
import dev.dryrack.job.Point;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;
import tools.jackson.databind.JsonNode;

/** A check's findings for a terminal: each table, then the causes, and the verdict last, where the eye lands. */
public final class CheckReport {
    private static final int WIDTH = 100;
    private static final int JOBS_ON_A_SCREEN = 4;

    private final CheckSummary summary;
    private final Map<String, List<Evaluation>> pointsByJob;
    private final PrintWriter out;

    public CheckReport(CheckSummary summary, List<Evaluation> points, PrintWriter out) {
        this.summary = summary;
        this.pointsByJob = points.stream()
                .collect(groupingBy(point -> point.point().params().path("job").asString()));
        this.out = out;
    }

    public void print(boolean withPoints) {
        boolean brief = !withPoints && summary.jobs().size() > JOBS_ON_A_SCREEN;
        for (CheckSummary.Job job : summary.jobs()) {
            if (brief && job.verdict().passes() && job.standouts().isEmpty()) {
                paragraph("", job.name() + ": " + job.verdict().words());
            } else {
                print(job, withPoints);
            }
        }
        if (brief) {
            out.println();
        }
        int rank = 0;
        for (CheckSummary.Cause cause : summary.causes()) {
            boolean simulated = !cause.overrides().isEmpty();
            paragraph("", (cause.command() == null ? "" : "Possible cause " + ++rank + ": ") + cause.name());
            cause.evidence().lines().forEach(line -> paragraph("  ", line));
            paragraph("  ", "Try: " + cause.remedy());
            if (simulated) {
                out.println("  Simulated with: " + cause.overrides());
            }
            out.println();
        }
        CheckSummary.NextStep next = summary.nextStep();
        if (next != null) {
            paragraph("", next.why());
            out.println("  " + next.command());
            out.println();
        }
        if (summary.jobs().size() > JOBS_ON_A_SCREEN) {
            summary.standouts().forEach(standout -> paragraph("", standout));
        }
        summary.suspects().forEach(suspect -> paragraph("", "Suspect " + suspect.host() + ": " + suspect.evidence()));
        if (summary.jobs().size() > 1) {
            paragraph("", summary.explanation());
        }
        String against =
                summary.machine() == null ? "" : " (the log against a simulation of " + summary.machine() + ")";
        paragraph("", "Verdict: " + summary.verdict().words() + against);
    }

    private void print(CheckSummary.Job job, boolean withPoints) {
        paragraph("", job.name() + ": " + job.verdict().words());
        paragraph("  ", job.explanation());
        job.standouts().forEach(standout -> paragraph("  ", standout));
        out.println();
        List<Evaluation> points = pointsByJob.get(job.job());
        if (withPoints && points != null) {
            table(points).print(out);
            out.println();
        }
    }

    private static Table table(List<Evaluation> points) {
        List<String> paths = points.get(0).point().params().propertyNames().stream()
                .filter(path -> !path.equals("job"))
                .toList();
        List<String> metrics = List.of("measured", "expected", "low", "high", "ratio");
        var table = new Table(Stream.of(
                        paths.stream().map(path -> path.replace("spec.", "")), metrics.stream(), Stream.of("unit", ""))
                .flatMap(cells -> cells)
                .toList());
        for (Evaluation evaluation : points) {
            Point point = evaluation.point();
            List<String> cells = new ArrayList<>();
            paths.forEach(path -> cells.add(Params.cell(path, point.params().path(path))));
            metrics.stream()
                    .map(point.metrics()::get)
                    .forEach(value -> cells.add(value == null ? "" : Cells.number(value)));
            JsonNode details = evaluation.explanation().details();
            cells.add(text(details, "unit"));
            cells.add(
                    point.warnings().isEmpty()
                            ? text(details, "standing").replace("as-expected", "")
                            : point.warnings().get(0));
            table.add(cells);
        }
        return table;
    }

    /** A terminal would obey control characters in a name. */
    private void paragraph(String indent, String text) {
        out.println(indent
                + WordUtils.wrap(
                        text.replaceAll("\\p{Cc}", " "),
                        WIDTH - indent.length(),
                        System.lineSeparator() + indent,
                        false));
    }

    private static String text(JsonNode holder, String field) {
        return holder.path(field).asString("");
    }
}
