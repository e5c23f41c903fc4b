package dev.dryrack.analysis.logs;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.schema.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** nvbandwidth's copy-engine matrices between one pair at a time. */
final class NvbandwidthReader implements LogReader {
    /** The tool's default. Its output does not give the size. */
    private static final long COPY_BYTES = 512L << 20;

    private static final Pattern HEADING =
            Pattern.compile("(?i)^(?:memcpy|memory|Device to Device|Multinode)\\s.*\\(row\\)");
    private static final Pattern COPY = Pattern.compile(
            "(?i)^memcpy\\s+CE\\s+(CPU|GPU)\\(row\\)\\s+(<->|->|<-)\\s+GPU\\(column\\)\\s+(Total\\s+)?bandwidth\\s+\\(GB/s\\)");
    private static final Pattern TEST = Pattern.compile("(?i)^Running\\s+(\\w+)\\.");

    /** The first of the two tests that together give a host link's rate both ways, by GPU. */
    private final Map<Integer, Double> otherWay = new HashMap<>();

    private String test = "";
    private String otherWayTest = "";

    @Override
    public boolean heads(Line line) {
        return line.find(HEADING).isPresent();
    }

    @Override
    public void read(Section section, Hints hints, Tables tables) {
        test = section.above(TEST).map(found -> found.group(1)).orElse(test);
        Line heading = section.heading();
        Matcher copy = heading.find(COPY).orElse(null);
        if (copy == null || test.matches(".*(all|multinode).*")) {
            tables.skip(heading, test.isEmpty() ? heading.text() : test);
            return;
        }
        boolean host = copy.group(1).equalsIgnoreCase("CPU");
        String arrow = copy.group(2);
        List<Matrix.Cell> cells = Matrix.read(section, tables).stream()
                .filter(cell -> host || cell.row() != cell.column())
                .toList();
        if (arrow.equals("<->") && copy.group(3) == null) {
            cells = host ? sumOfTests(cells, heading, tables) : sumWithTranspose(cells);
            if (cells.isEmpty()) {
                return;
            }
        }
        ObjectNode spec =
                Json.object().put("bytes", COPY_BYTES).put("direction", arrow.equals("<->") ? "both-ways" : "one-way");
        MeasuredTable table = tables.open(
                "nvbandwidth", heading, test.isEmpty() ? copy.group() : test, "gpu-p2p", spec, "source", "destination");
        for (Matrix.Cell cell : cells) {
            String row = host ? "host" : "gpu" + cell.row();
            String column = "gpu" + cell.column();
            table.add(
                    cell.line(),
                    arrow.equals("<-") ? List.of(column, row) : List.of(row, column),
                    Map.of("bandwidth", cell.value()),
                    false);
        }
    }

    /** A bidirectional test prints one direction's rate, and Dryrack's metric is the sum of both. */
    private List<Matrix.Cell> sumOfTests(List<Matrix.Cell> cells, Line heading, Tables tables) {
        if (otherWay.isEmpty() || otherWayTest.equals(test)) {
            otherWayTest = test;
            cells.forEach(cell -> otherWay.put(cell.column(), cell.value()));
            tables.warn(
                    heading.number(),
                    "this table has one direction of a two-way copy; it is imported only as a sum with the opposite test, if that follows");
            return List.of();
        }
        List<Matrix.Cell> sums = cells.stream()
                .map(cell -> plus(cell, otherWay.get(cell.column())))
                .toList();
        otherWay.clear();
        return sums;
    }

    private static List<Matrix.Cell> sumWithTranspose(List<Matrix.Cell> cells) {
        Map<List<Integer>, Double> values = new HashMap<>();
        cells.forEach(cell -> values.put(List.of(cell.row(), cell.column()), cell.value()));
        return cells.stream()
                .map(cell -> plus(cell, values.get(List.of(cell.column(), cell.row()))))
                .toList();
    }

    private static Matrix.Cell plus(Matrix.Cell cell, @Nullable Double more) {
        return new Matrix.Cell(
                cell.line(), cell.row(), cell.column(), cell.value() + requireNonNullElse(more, Double.NaN));
    }
}
