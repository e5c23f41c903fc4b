package dev.dryrack.analysis.report;

import dev.dryrack.schema.Names;
import java.io.IOException;
import java.io.Writer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/** Writes a document as one HTML file, which has no scripts and fetches nothing. */
public final class Html {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\\n]]");

    private static final String HEAD = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <style>
            body { font: 15px/1.5 system-ui, sans-serif; color: #1c2330; background: #fff; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
            p { white-space: pre-line; overflow-wrap: anywhere }
            p.good, p.bad, p.doubt { padding: .7rem 1rem; border-radius: 6px; font-weight: 600 }
            p.good { background: #e3f5ec } .bad { background: #fde9e2 } .doubt { background: #fdf4d9 }
            pre { background: #f3f4f7; padding: .7rem 1rem; white-space: pre-wrap; overflow-wrap: anywhere }
            .table { overflow-x: auto } table { border-collapse: collapse; width: 100%; font-size: 14px }
            th, td { text-align: left; vertical-align: top; padding: .3rem .6rem; border-bottom: 1px solid #dde1e8 }
            td:not(:last-child) { min-width: 6em }
            figure { margin: 1rem 0; break-inside: avoid } figcaption { font-weight: 600 } svg { width: 100%; height: auto }
            </style>
            """;

    private final Writer out;
    private int charts;

    private Html(Writer out) {
        this.out = out;
    }

    public static void write(Document document, Writer out) throws IOException {
        Html html = new Html(out);
        out.write(HEAD);
        html.element("title", Document.Tone.PLAIN, document.title());
        html.element("h1", Document.Tone.PLAIN, document.title());
        for (Document.Block block : document.blocks()) {
            html.write(block);
        }
        out.append("</html>\n").flush();
    }

    private void write(Document.Block block) throws IOException {
        if (block instanceof Document.Heading heading) {
            element("h" + (heading.level() + 1), Document.Tone.PLAIN, heading.text());
        } else if (block instanceof Document.Paragraph paragraph) {
            element("p", paragraph.tone(), paragraph.text());
        } else if (block instanceof Document.Code code) {
            element("pre", Document.Tone.PLAIN, code.text());
        } else if (block instanceof Document.Table table) {
            table(table);
        } else if (block instanceof Bars bars) {
            figure(bars.title(), id -> SvgChart.of(bars, id), bars::asTable);
        } else if (block instanceof Chart chart) {
            figure(chart.title(), id -> SvgChart.of(chart, id), chart::asTable);
        }
    }

    private void table(Document.Table table) throws IOException {
        out.write("<div class=\"table\"><table>\n<thead>");
        row("th", new Document.Row(table.columns(), Document.Tone.PLAIN));
        out.write("</thead>\n");
        for (Document.Row row : table.rows()) {
            row("td", row);
        }
        out.write("</table></div>\n");
    }

    private void row(String cell, Document.Row row) throws IOException {
        out.write(open("tr", row.tone()));
        for (String text : row.cells()) {
            out.write("<" + cell + ">" + escaped(text) + "</" + cell + ">");
        }
        out.write("</tr>\n");
    }

    private interface Drawing {
        String svg(String id) throws IOException;
    }

    private void figure(String title, Drawing drawing, Supplier<Document.Table> figures) throws IOException {
        out.write("<figure>");
        element("figcaption", Document.Tone.PLAIN, title);
        try {
            out.write(drawing.svg("chart" + ++charts));
        } catch (LinkageError | InternalError noFonts) {
            element(
                    "p",
                    Document.Tone.DOUBT,
                    "This Java could not load a font to draw the chart. Install fontconfig and a font.");
            table(figures.get());
        }
        out.write("</figure>\n");
    }

    private void element(String tag, Document.Tone tone, String text) throws IOException {
        out.write(open(tag, tone) + escaped(text) + "</" + tag + ">\n");
    }

    private static String open(String tag, Document.Tone tone) {
        return tone == Document.Tone.PLAIN ? "<" + tag + ">" : "<" + tag + " class=\"" + Names.of(tone) + "\">";
    }

    private static String escaped(String text) {
        return StringEscapeUtils.escapeHtml4(withoutControls(text));
    }

    static String withoutControls(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }
}
