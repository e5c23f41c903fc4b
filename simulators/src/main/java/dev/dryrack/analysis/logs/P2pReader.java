package dev.dryrack.analysis.logs;

import dev.dryrack.analysis.evidence.Sign;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** CUDA's p2pBandwidthLatencyTest. A row is the source and a column the destination; the diagonal is a local copy. */
final class P2pReader implements LogReader {
    private static final Pattern ELEMENTS = Pattern.compile("--numElems=([1-9]\\d{0,11})");
    private static final Pattern DEVICE = Pattern.compile("^Device: \\d+, ([^,]+),");
    private static final Pattern HEADING =
            Pattern.compile("(?i)^(?:P2P Connectivity|(?:\\w+directional\\s+)?P2P=\\w+\\s.*)\\s*Matrix");

    private final Set<List<Integer>> withAccess = new HashSet<>();

    private final List<MeasuredTable> peerTables = new ArrayList<>();
    private List<String> devices = List.of();

    /** The sample's default is 40 million ints. */
    private long copyBytes = 160_000_000;

    @Override
    public String anchor() {
        return "P2P Connectivity Matrix|(?:Uni|Bi)directional P2P=";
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
        Line heading = section.heading();
        String title = heading.text().toLowerCase(Locale.ROOT);
        section.above(ELEMENTS).ifPresent(elements -> copyBytes = Integer.BYTES * Long.parseLong(elements.group(1)));
        if (section.above(DEVICE).isPresent()) {
            peerTables.clear();
            devices = section.before().stream()
                    .flatMap(line -> line.find(DEVICE).stream())
                    .map(found -> found.group(1))
                    .toList();
        }
        if (title.contains("=enabled latency") && startsLikeKernels(Matrix.read(section, new Tables()))) {
            peerTables.forEach(table -> table.show(Sign.KERNEL_COPIES, heading));
        }
        if (title.contains("connectivity")) {
            withAccess.clear();
            Matrix.read(section, tables).stream()
                    .filter(cell -> cell.value() == 1)
                    .forEach(cell -> withAccess.add(List.of(cell.row(), cell.column())));
            return;
        }
        if (!title.contains("bandwidth") || !title.contains("(gb/s)")) {
            tables.skip(heading, heading.text());
            return;
        }
        boolean enabled = title.contains("=enabled");
        String direction = title.startsWith("bi") ? "both-ways" : "one-way";
        ObjectNode spec = Json.object().put("bytes", copyBytes).put("direction", direction);
        MeasuredTable table = tables.open(
                "p2pBandwidthLatencyTest",
                heading,
                direction + " copies, P2P " + (enabled ? "enabled" : "disabled"),
                "gpu-p2p",
                spec,
                "source",
                "destination",
                "path");
        table.ranOn(devices.stream());
        if (enabled) {
            peerTables.add(table);
        }
        // With --p2p_read a row's GPU fetches from the column's.
        boolean reads = title.contains("reads");
        for (Matrix.Cell cell : Matrix.read(section, tables)) {
            // Where there is no access, the tool's "enabled" falls back on staging without a word.
            String path =
                    !enabled ? "staged" : withAccess.contains(List.of(cell.row(), cell.column())) ? "peer" : "auto";
            table.add(
                    cell.line(),
                    List.of(
                            "gpu" + (reads ? cell.column() : cell.row()),
                            "gpu" + (reads ? cell.row() : cell.column()),
                            path),
                    Map.of("bandwidth", cell.value()),
                    false);
        }
    }

    /**
     * The sample does not print that it ran with {@code --sm_copy}. But a kernel's copy to a peer then starts about
     * twice as slowly as a local copy, where a copy engine's takes about as long, and a staged one five times.
     */
    private static boolean startsLikeKernels(List<Matrix.Cell> latencies) {
        // The matrix of the CPU's times follows, with the same labels.
        List<Matrix.Cell> firstRow =
                latencies.stream().takeWhile(cell -> cell.row() == 0).toList();
        return firstRow.size() > 1
                && firstRow.stream()
                        .skip(1)
                        .mapToDouble(cell -> cell.value() / firstRow.get(0).value())
                        .allMatch(ratio -> ratio > 1.6 && ratio < 2.5);
    }
}
