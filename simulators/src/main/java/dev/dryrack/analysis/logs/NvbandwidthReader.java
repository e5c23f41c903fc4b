package dev.dryrack.analysis.logs;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** nvbandwidth's copy-engine matrices between one pair at a time. */
final class NvbandwidthReader implements LogReader {
    private static final Pattern BUFFER = Pattern.compile("nvbandwidth.* (?:-b|--bufferSize)[ =]?([1-9]\\d{0,6})\\b");
    private static final Pattern DEVICE = Pattern.compile("^(?:Device )?\\d+: ([^(]+)");

    private static final Pattern HEADING =
            Pattern.compile("(?i)^(?:memcpy|memory|Device to Device|Multinode)\\s.*\\(row\\)");
    private static final Pattern COPY = Pattern.compile(
            "(?i)^memcpy\\s+CE\\s+(CPU|GPU)\\(row\\)\\s+(<->|->|<-)\\s+GPU\\(column\\)\\s+(Total\\s+)?bandwidth\\s+\\(GB/s\\)");
    private static final Pattern TEST = Pattern.compile("(?i)^Running\\s+(\\w+)\\.");

    /** The first of the two tests that together give a host link's rate both ways, by GPU. */
    private final Map<Integer, Double> otherWay = new HashMap<>();

    private String test = "";
    private String otherWayTest = "";

    /** The tool's default. Only a command line gives another. */
    private long bufferBytes = 512L << 20;

    private List<String> devices = List.of();

    @Override
    public String anchor() {
        return "memcpy (?:CE|SM) ";
    }

    @Override
    public boolean sharesPreamble() {
        return true;
    }

    @Override
    public boolean heads(Line line) {
        return line.find(HEADING).isPresent();
    }

    @Override
    public void read(Section section, Hints hints, Tables tables) {
        test = section.above(TEST).map(found -> found.group(1)).orElse(test);
        section.above(BUFFER).ifPresent(buffer -> bufferBytes = Long.parseLong(buffer.group(1)) << 20);
        noteDevices(section.before().stream().filter(line -> line.text().startsWith("Device ")));
        add(section.heading(), () -> Matrix.read(section, tables), tables);
    }

    /** The tool's JSON, whose cells are text. */
    void read(JsonNode document, Line start, Tables tables) {
        noteDevices(
                document.path("GPU Device list").valueStream().map(device -> new Line(0, device.asString(""), false)));
        for (JsonNode testcase : document.path("testcases")) {
            test = testcase.path("name").asString("");
            Line heading = new Line(
                    start.number(), testcase.path("bandwidth_description").asString(""), false);
            JsonNode matrix = testcase.path("bandwidth_matrix");
            List<Matrix.Cell> cells = new ArrayList<>();
            for (int row = 0; row < matrix.size(); row++) {
                for (int column = 0; column < matrix.path(row).size(); column++) {
                    cells.add(new Matrix.Cell(
                            start.number(),
                            row,
                            column,
                            Line.number(matrix.path(row).path(column).asString(""))));
                }
            }
            if (testcase.path("status").asString("").equals("Error")) {
                tables.fail(List.of(), new Line(start.number(), test + ": Error", false), List.of());
            } else {
                add(heading, () -> cells, tables);
            }
        }
    }

    private void noteDevices(Stream<Line> lines) {
        List<String> listed = lines.flatMap(line -> line.find(DEVICE).stream())
                .map(found -> found.group(1))
                .toList();
        devices = listed.isEmpty() ? devices : listed;
    }

    private void add(Line heading, Supplier<List<Matrix.Cell>> matrix, Tables tables) {
        Matcher copy = heading.find(COPY).orElse(null);
        if (copy == null || test.matches(".*(all|multinode).*")) {
            tables.skip(heading, test.isEmpty() ? heading.text() : test);
            return;
        }
        boolean host = copy.group(1).equalsIgnoreCase("CPU");
        String arrow = copy.group(2);
        List<Matrix.Cell> cells = matrix.get().stream()
                .filter(cell -> host || cell.row() != cell.column())
                .toList();
        if (arrow.equals("<->") && copy.group(3) == null) {
            cells = host ? sumOfTests(cells, heading, tables) : sumWithTranspose(cells);
            if (cells.isEmpty()) {
                return;
            }
        }
        ObjectNode spec =
                Json.object().put("bytes", bufferBytes).put("direction", arrow.equals("<->") ? "both-ways" : "one-way");
        MeasuredTable table = tables.open(
                "nvbandwidth", heading, test.isEmpty() ? copy.group() : test, "gpu-p2p", spec, "source", "destination");
        table.ranOn(devices.stream());
        // Between GPUs the arrow points against the data: the write test, in which a row sends, has "<-".
        boolean fromColumn = arrow.equals(host ? "<-" : "->");
        for (Matrix.Cell cell : cells) {
            String row = host ? "host" : "gpu" + cell.row();
            String column = "gpu" + cell.column();
            table.add(
                    cell.line(),
                    fromColumn ? List.of(column, row) : List.of(row, column),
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
