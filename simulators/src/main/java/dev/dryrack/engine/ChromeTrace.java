package dev.dryrack.engine;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A timeline in the Chrome trace format, which Perfetto opens.
 *
 * <p>It keeps the first spans that it is given, up to a limit, and says so if it dropped any. Spans
 * in one row must nest or follow each other: viewers cannot draw a partial overlap.
 */
public final class ChromeTrace {
    /** About 6 MB of JSON. */
    public static final int DEFAULT_LIMIT = 50_000;

    private record Row(int process, int thread) {}

    private record RowName(String group, String name) {}

    private final ObjectNode document = JsonMapper.shared().createObjectNode();
    private final ArrayNode events = document.putArray("traceEvents");
    private final Map<String, Integer> groups = new HashMap<>();
    private final Map<RowName, Row> rows = new HashMap<>();
    private final int limit;
    private int spans;

    public ChromeTrace() {
        this(DEFAULT_LIMIT);
    }

    public ChromeTrace(int limit) {
        this.limit = limit;
        document.put("displayTimeUnit", "ns");
        document.putObject("otherData").put("source", "simulated by Dryrack");
    }

    /** Whether a span has been dropped, as all later ones will be. */
    public boolean isFull() {
        return spans > limit;
    }

    public void span(String group, String row, String name, double start, double end) {
        span(group, row, name, start, end, Map.of());
    }

    /** Adds a span to a named row of a named group. Times are in microseconds. The details show when it is selected. */
    public void span(String group, String row, String name, double start, double end, Map<String, ?> details) {
        if (spans >= limit) {
            spans = limit + 1;
            return;
        }
        spans++;
        Row place = rows.computeIfAbsent(new RowName(group, row), this::declare);
        // Viewers count in nanoseconds. Rounding both ends alike keeps neighbours from overlapping.
        long from = Math.round(start * 1e3);
        long to = Math.round(end * 1e3);
        ObjectNode event = event("X", name, place).put("ts", from / 1e3).put("dur", (to - from) / 1e3);
        if (!details.isEmpty()) {
            event.putPOJO("args", new TreeMap<>(details));
        }
    }

    public byte[] toJson() {
        if (isFull()) {
            document.withObjectProperty("otherData").put("truncated", "only the first " + limit + " spans are kept");
        }
        return JsonMapper.shared().writeValueAsBytes(document);
    }

    private Row declare(RowName name) {
        boolean newGroup = !groups.containsKey(name.group());
        Row row = new Row(groups.computeIfAbsent(name.group(), group -> groups.size() + 1), rows.size() + 1);
        if (newGroup) {
            event("M", "process_name", row).putObject("args").put("name", name.group());
        }
        event("M", "thread_name", row).putObject("args").put("name", name.name());
        return row;
    }

    private ObjectNode event(String phase, String name, Row row) {
        return events.addObject()
                .put("ph", phase)
                .put("name", name)
                .put("pid", row.process())
                .put("tid", row.thread());
    }
}
