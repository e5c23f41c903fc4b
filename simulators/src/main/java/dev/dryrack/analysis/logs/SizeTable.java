package dev.dryrack.analysis.logs;

import dev.dryrack.schema.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The body of an MPI benchmark's table: a row for each message size, or a single row for a barrier. */
final class SizeTable {
    /** A column that becomes a metric, once multiplied by {@code scale}. */
    record Column(int index, String metric, double scale) {}

    private SizeTable() {}

    /**
     * @param width how many columns the heading has
     * @param wrong whether a row's words say that the tool found its results wrong
     */
    static void read(
            Section section,
            int width,
            List<Column> columns,
            Predicate<List<String>> wrong,
            MeasuredTable table,
            Tables tables) {
        boolean sized = !table.swept.isEmpty();
        boolean keepsZero = Operations.isPair(table.spec.get("operation").stringValue());
        int lastRead = columns.stream().mapToInt(Column::index).max().orElseThrow();
        for (Line line : section.body()) {
            if (sized ? !line.isRow() : !Character.isDigit(line.text().charAt(0))) {
                continue;
            }
            List<String> words = line.words();
            double size = sized ? Line.number(words.get(0)) : 1;
            if (words.size() < width
                    || !(size <= 1L << 50)
                    || words.subList(0, lastRead + 1).stream().anyMatch(word -> Double.isNaN(Line.number(word)))) {
                tables.warn(
                        line.number(),
                        "skipped a row that is not " + width + " columns of results: "
                                + Names.quote(String.join(" ", words)));
            } else if (line.unterminated()
                    && lastRead == words.size() - 1
                    && !words.get(lastRead).matches(".*\\.\\d\\d+")) {
                tables.warn(line.number(), "skipped a row that stops in the middle of a number");
            } else if (size > 0 || keepsZero) {
                Map<String, Double> metrics = new LinkedHashMap<>();
                columns.forEach(column ->
                        metrics.put(column.metric(), column.scale() * Line.number(words.get(column.index()))));
                table.add(line.number(), sized ? List.of((long) size) : List.of(), metrics, wrong.test(words));
            }
        }
    }
}
