package dev.dryrack.analysis.logs;

import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.List;

/** A table with a numbered column and a numbered row for each device. */
final class Matrix {
    record Cell(int line, int row, int column, double value) {}

    private Matrix() {}

    /** The cells of the first matrix of a section. One that holds no number has NaN. */
    static List<Cell> read(Section section, Tables tables) {
        List<Cell> cells = new ArrayList<>();
        List<Integer> columns = List.of();
        for (Line line : section.body()) {
            List<String> words = line.words();
            if (columns.isEmpty()) {
                List<String> labels = line.isRow() ? words : words.subList(1, words.size());
                columns = labels.stream().allMatch(Matrix::isLabel)
                        ? labels.stream().map(Integer::valueOf).toList()
                        : List.of();
            } else if (line.isRow()) {
                boolean cut = line.unterminated() && !line.text().matches(".*(\\.\\d\\d|N/A| [01])");
                if (words.size() != columns.size() + 1 || !isLabel(words.get(0)) || cut) {
                    tables.warn(line.number(), "skipped a row that does not have " + columns.size() + " whole values");
                    continue;
                }
                for (int i = 0; i < columns.size(); i++) {
                    cells.add(new Cell(
                            line.number(),
                            Integer.parseInt(words.get(0)),
                            columns.get(i),
                            Line.number(words.get(i + 1))));
                }
            } else if (words.size() > columns.size()
                    && !words.get(0).equals("SUM")
                    && endsInFigures(words, columns.size())) {
                tables.warn(line.number(), "skipped a row that has other text in front: " + Names.quote(line.text()));
            }
        }
        return cells;
    }

    private static boolean endsInFigures(List<String> words, int columns) {
        return words.get(words.size() - columns - 1).matches(".*\\d")
                && words.stream().skip(words.size() - columns).allMatch(word -> word.matches("\\d+\\.\\d+|N/A"));
    }

    private static boolean isLabel(String word) {
        return word.matches("\\d{1,3}");
    }
}
