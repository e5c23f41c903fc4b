package dev.dryrack.analysis.report;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a document as GitHub's Markdown. A chart becomes a table of its figures, if that is short. */
public final class Markdown {
    private static final int MAX_CHART_ROWS = 80;

    /** What could start markup anywhere, a link or a mention included, and what could start a block. */
    private static final Pattern MARKUP =
            Pattern.compile("[\\\\`*_\\[\\]<>|&~$@#!]|:(?=//)|(?<=www)\\.|^[-+=]|(?<=^\\d{1,9})[.)](?= )");

    private Markdown() {}

    public static void write(Document document, Writer out) throws IOException {
        out.write("# " + escaped(document.title()) + "\n");
        for (Document.Block block : document.blocks()) {
            String text = of(block);
            out.write(text.isEmpty() ? "" : "\n" + text + "\n");
        }
        out.flush();
    }

    private static String of(Document.Block block) {
        if (block instanceof Document.Heading heading) {
            return "#".repeat(heading.level() + 1) + " " + escaped(heading.text());
        } else if (block instanceof Document.Paragraph paragraph) {
            String mark = paragraph.tone() == Document.Tone.PLAIN ? "" : "**";
            return paragraph
                    .text()
                    .lines()
                    .map(line -> mark + escaped(line) + mark)
                    .collect(joining("\n\n"));
        } else if (block instanceof Document.Code code) {
            // No text can close an indented block, as it could a fence.
            return Html.withoutControls(code.text()).indent(4).stripTrailing();
        } else if (block instanceof Document.Table table) {
            return Stream.concat(
                            Stream.of(
                                    row(table.columns()),
                                    "|" + "---|".repeat(table.columns().size())),
                            table.rows().stream().map(row -> row(row.cells())))
                    .collect(joining("\n"));
        }
        if (block instanceof Bars bars) {
            return escaped(bars.title()) + "\n\n" + of(bars.asTable());
        }
        Chart chart = (Chart) block;
        Document.Table figures = chart.asTable();
        return figures.rows().size() > MAX_CHART_ROWS ? "" : escaped(chart.title()) + "\n\n" + of(figures);
    }

    private static String row(List<String> cells) {
        return cells.stream().map(Markdown::escaped).collect(joining(" | ", "| ", " |"));
    }

    private static String escaped(String text) {
        return MARKUP.matcher(Html.withoutControls(text).replace('\n', ' ').strip())
                .replaceAll("\\\\$0");
    }
}
