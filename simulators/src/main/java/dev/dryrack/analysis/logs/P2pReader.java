package dev.dryrack.analysis.logs;

import dev.dryrack.schema.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** CUDA's p2pBandwidthLatencyTest. A row is the source and a column the destination; the diagonal is a local copy. */
final class P2pReader implements LogReader {
    /** The sample's default: 40 million ints. */
    private static final long COPY_BYTES = 160_000_000;

    private static final Pattern HEADING =
            Pattern.compile("(?i)^(?:P2P Connectivity|(?:\\w+directional\\s+)?P2P=\\w+\\s.*)\\s*Matrix");

    private final Set<List<Integer>> withAccess = new HashSet<>();

    @Override
    public boolean heads(Line line) {
        return line.find(HEADING).isPresent();
    }

    @Override
    public void read(Section section, Hints hints, Tables tables) {
        Line heading = section.heading();
        String title = heading.text().toLowerCase(Locale.ROOT);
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
        if (title.contains("reads")) {
            tables.warn(heading.number(), "this matrix times peer reads, and is taken as copies from row to column");
        }
        boolean enabled = title.contains("=enabled");
        String direction = title.startsWith("bi") ? "both-ways" : "one-way";
        ObjectNode spec = Json.object().put("bytes", COPY_BYTES).put("direction", direction);
        MeasuredTable table = tables.open(
                "p2pBandwidthLatencyTest",
                heading,
                direction + " copies, P2P " + (enabled ? "enabled" : "disabled"),
                "gpu-p2p",
                spec,
                "source",
                "destination",
                "path");
        for (Matrix.Cell cell : Matrix.read(section, tables)) {
            // Where there is no access, the tool's "enabled" falls back on staging without a word.
            String path =
                    !enabled ? "staged" : withAccess.contains(List.of(cell.row(), cell.column())) ? "peer" : "auto";
            table.add(
                    cell.line(),
                    List.of("gpu" + cell.row(), "gpu" + cell.column(), path),
                    Map.of("bandwidth", cell.value()),
                    false);
        }
    }
}
