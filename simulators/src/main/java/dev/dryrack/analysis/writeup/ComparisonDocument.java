package dev.dryrack.analysis.writeup;

import static java.util.stream.Collectors.joining;

import dev.dryrack.analysis.accuracy.ModelError;
import dev.dryrack.analysis.compare.Comparison;
import dev.dryrack.analysis.compare.Standing;
import dev.dryrack.analysis.report.Document;
import dev.dryrack.job.Params;
import dev.dryrack.job.Sampling;
import dev.dryrack.kind.Metric;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A comparison as a document: the verdicts, a chart, the values, and what each job rests on. */
public final class ComparisonDocument {
    private ComparisonDocument() {}

    /** @param ran the indices of some of its points that have metrics */
    public record Side(Basis basis, List<Integer> ran) {}

    /** @param sides one for each job */
    public static Document of(Comparison comparison, List<Side> sides) {
        List<String> names = IntStream.range(0, sides.size())
                .mapToObj(i -> "%d. %s (%s)"
                        .formatted(
                                i + 1,
                                comparison.jobs().get(i).name(),
                                comparison.jobs().get(i).source()))
                .toList();
        List<Document.Block> blocks = new ArrayList<>();
        for (int i = 1; i < names.size(); i++) {
            String verdict = Names.of(comparison.verdicts().get(i));
            blocks.add(new Document.Paragraph(
                    names.get(i) + ": " + verdict + ". " + comparison.reasons().get(i),
                    tone(comparison.verdicts().get(i))));
        }
        blocks.add(new Document.Paragraph("The reference is %s. The metric is %s, and values within %s are the same."
                .formatted(names.get(0), comparison.metric().heading(), ModelError.percent(comparison.tolerance()))));
        comparison.warnings().forEach(warning -> blocks.add(new Document.Paragraph(warning, Document.Tone.DOUBT)));
        comparison.crossovers().stream()
                .limit(ResultDocument.MAX_ROWS)
                .forEach(crossover ->
                        blocks.add(new Document.Paragraph("%s is better below %s of about %s, and %s above%s."
                                .formatted(
                                        names.get(crossover.betterBelow()),
                                        Params.heading(crossover.path()),
                                        Metric.digits(crossover.at()),
                                        names.get(crossover.betterAbove()),
                                        crossover.params().isEmpty()
                                                ? ""
                                                : ", at " + Params.describe(crossover.params())))));
        List<Comparison.Row> rows = Sampling.of(comparison.rows(), ResultDocument.MAX_ROWS);
        if (!rows.isEmpty()) {
            blocks.add(chart(comparison.metric(), rows, names));
            blocks.add(new Document.Heading(
                    1,
                    rows.size() < comparison.totalRows()
                            ? rows.size() + " of " + comparison.totalRows() + " values"
                            : "Values"));
            blocks.add(values(comparison.on(), rows, names));
        }
        if (!comparison.differences().isEmpty()) {
            blocks.add(new Document.Heading(1, "How the inputs differ"));
            blocks.add(new Document.Table(
                    concat(Stream.of("Input"), names.stream()),
                    comparison.differences().stream()
                            .map(difference -> new Document.Row(
                                    concat(
                                            Stream.of(difference.path()),
                                            difference.values().stream()
                                                    .map(value -> value.isNull() ? "" : Json.plain(value))),
                                    Document.Tone.PLAIN))
                            .toList()));
        }
        for (int i = 0; i < sides.size(); i++) {
            blocks.add(new Document.Heading(1, names.get(i)));
            blocks.addAll(sides.get(i).basis().blocks(sides.get(i).ran(), 2));
        }
        return new Document("A comparison with " + comparison.jobs().get(0).name(), blocks);
    }

    private static Document.Tone tone(Standing verdict) {
        return switch (verdict) {
            case WORSE -> Document.Tone.BAD;
            case INCOMPARABLE -> Document.Tone.DOUBT;
            default -> Document.Tone.GOOD;
        };
    }

    private static Document.Block chart(Metric metric, List<Comparison.Row> rows, List<String> names) {
        List<SweepChart.Value> values = new ArrayList<>();
        for (Comparison.Row row : rows) {
            for (int job = 0; job < names.size(); job++) {
                Double value = row.values().get(job);
                if (value != null) {
                    values.add(new SweepChart.Value(
                            names.get(job), row.params(), value, row.bands().get(job), Document.Tone.PLAIN));
                }
            }
        }
        return SweepChart.of(metric, values);
    }

    private static Document.Table values(List<String> on, List<Comparison.Row> rows, List<String> names) {
        return new Document.Table(
                concat(on.stream().map(Params::heading), names.stream()),
                rows.stream()
                        .map(row -> new Document.Row(
                                concat(
                                        on.stream()
                                                .map(path -> Params.cell(
                                                        path, row.params().path(path))),
                                        IntStream.range(0, names.size()).mapToObj(job -> cell(row, job))),
                                Document.Tone.PLAIN))
                        .toList());
    }

    private static String cell(Comparison.Row row, int job) {
        Double value = row.values().get(job);
        Double ratio = row.ratios().get(job);
        String band = row.bands().get(job).stream().map(Metric::digits).collect(joining(" to "));
        return value == null
                ? ""
                : Metric.digits(value)
                        + (band.isEmpty() ? "" : ", within " + band)
                        + (job == 0 || ratio == null ? "" : " (" + Metric.digits(ratio) + " times)");
    }

    private static List<String> concat(Stream<String> first, Stream<String> rest) {
        return Stream.concat(first, rest).toList();
    }
}
