package dev.dryrack.cli.print;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Columns under headings, each as wide as its widest cell. A column of quantities is aligned to the right. */
public final class Table {
    private static final Pattern QUANTITY = Pattern.compile("-?[\\d.,/]*(E[-+]?\\d+)?( \\w*B)?");
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|~&$#!]");
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private final List<List<String>> headings = new ArrayList<>();
    private final List<List<String>> rows = new ArrayList<>();

    public Table(List<String> headings) {
        this.headings.add(plain(headings));
    }

    /** Adds a second line to the headings, such as their units. */
    public void subheadings(List<String> cells) {
        headings.add(plain(cells));
    }

    public void add(List<String> cells) {
        rows.add(plain(cells));
    }

    public void print(PrintWriter out) {
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < headings.get(0).size(); i++) {
            columns.add(column(i));
        }
        headings.forEach(line -> printRow(out, columns, line));
        printRow(
                out,
                columns,
                columns.stream().map(column -> "-".repeat(column.width())).toList());
        rows.forEach(row -> printRow(out, columns, row));
    }

    /** As GitHub draws it. Punctuation is escaped, so that a name cannot become a link, a mention or markup. */
    public void printMarkdown(PrintWriter out) {
        printMarkdownRow(out, headings.get(0));
        out.println(IntStream.range(0, headings.get(0).size())
                .mapToObj(i -> column(i).right() ? "--:" : "---")
                .collect(joining("|", "|", "|")));
        rows.forEach(row -> printMarkdownRow(out, row));
    }

    public boolean isEmpty() {
        return rows.isEmpty();
    }

    private static void printMarkdownRow(PrintWriter out, List<String> cells) {
        out.println(cells.stream()
                .map(cell -> MARKUP.matcher(cell).replaceAll("\\\\$0").replace("@", "@\u200b"))
                .collect(joining(" | ", "| ", " |")));
    }

    private Column column(int index) {
        int width = headings.stream()
                .mapToInt(line -> line.get(index).length())
                .max()
                .orElseThrow();
        boolean right = true;
        for (List<String> row : rows) {
            width = Math.max(width, row.get(index).length());
            right = right && QUANTITY.matcher(row.get(index)).matches();
        }
        return new Column(width, right);
    }

    private static void printRow(PrintWriter out, List<Column> columns, List<String> cells) {
        var line = new StringBuilder();
        for (int i = 0; i < cells.size(); i++) {
            line.append(columns.get(i).pad(cells.get(i))).append("  ");
        }
        out.println(line.toString().stripTrailing());
    }

    /** A terminal would obey control characters. */
    private static List<String> plain(List<String> cells) {
        return cells.stream().map(cell -> CONTROL.matcher(cell).replaceAll(" ")).toList();
    }

    private record Column(int width, boolean right) {
        String pad(String cell) {
            String gap = " ".repeat(width - cell.length());
            return right ? gap + cell : cell + gap;
        }
    }
}
