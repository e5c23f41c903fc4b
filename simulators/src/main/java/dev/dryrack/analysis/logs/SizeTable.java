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
        double lastSize = -1;
        boolean interrupted = false;
        for (Line line : section.body()) {
            List<String> words = line.words();
            if (sized ? !line.isRow() : !Character.isDigit(line.text().charAt(0))) {
                if (sized && endsLikeRow(words, width)) {
                    skip(line, "has other text in front", tables);
                }
                interrupted = true;
                continue;
            }
            double size = sized ? Line.number(words.get(0)) : 1;
            if (!isWhole(words, width, lastRead) || !(size <= 1L << 50)) {
                skip(line, "is not " + width + " columns of results", tables);
            } else if (line.unterminated()
                    && lastRead == words.size() - 1
                    && !words.get(lastRead).matches(".*\\.\\d\\d+")) {
                tables.warn(line.number(), "skipped a row that stops in the middle of a number");
            } else if (interrupted && lastSize > 0 && !continues(lastSize, size)) {
                skip(line, "stands below other text, and does not continue the table's sizes", tables);
            } else {
                lastSize = size;
                interrupted = false;
                Map<String, Double> metrics = new LinkedHashMap<>();
                columns.forEach(column ->
                        metrics.put(column.metric(), column.scale() * Line.number(words.get(column.index()))));
                if (size > 0 || keepsZero) {
                    table.add(line.number(), sized ? List.of((long) size) : List.of(), metrics, wrong.test(words));
                }
            }
        }
    }

    /** Further columns of figures may follow, but no prose. */
    private static boolean isWhole(List<String> words, int width, int lastRead) {
        return words.size() >= width
                && areNumbers(words.subList(0, lastRead + 1))
                && areNumbers(words.subList(width, words.size()));
    }

    /** As when another process's message has no line end. Every tool prints its results with decimals. */
    private static boolean endsLikeRow(List<String> words, int width) {
        int start = words.size() - width;
        return start >= 0
                && words.get(start).matches(".*\\d")
                && areNumbers(words.subList(start + 1, words.size()))
                && words.stream().skip(start + 1).anyMatch(word -> word.contains("."));
    }

    /** The tools' sizes double, and people leave some out. */
    private static boolean continues(double lastSize, double size) {
        return size > lastSize && size % lastSize == 0 && Long.bitCount((long) (size / lastSize)) == 1;
    }

    private static boolean areNumbers(List<String> words) {
        return words.stream().noneMatch(word -> Double.isNaN(Line.number(word)));
    }

    private static void skip(Line line, String why, Tables tables) {
        tables.warn(line.number(), "skipped a row that " + why + ": " + Names.quote(line.text()));
    }
}
