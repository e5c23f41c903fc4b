package dev.dryrack.cluster.program;

import dev.dryrack.engine.ChromeTrace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Draws the first ranks' operations, with as many rows for each as run at once. */
final class Timeline {
    private static final int TRACED_RANKS = 64;
    private static final int MAX_ROWS = 64;

    private record Track(int rank, String name) {}

    private final ChromeTrace trace;
    private final IntFunction<String> rankName;

    /** When each row was last in use. */
    private final Map<Track, List<Double>> rows = new HashMap<>();

    Timeline(ChromeTrace trace, IntFunction<String> rankName) {
        this.trace = trace;
        this.rankName = rankName;
    }

    /** Spans come in the order of their ends. */
    void add(int rank, Program.Type type, String name, double start, double end) {
        if (rank >= TRACED_RANKS || end == start || trace.isFull()) {
            return;
        }
        String track = switch (type) {
            case COMPUTE -> "computing";
            case PAUSE -> "host";
            case SEND, RECEIVE, JOIN -> "communication";
        };
        List<Double> ends = rows.computeIfAbsent(new Track(rank, track), unseen -> new ArrayList<>());
        int row = 0;
        while (row < ends.size() && ends.get(row) > start) {
            row++;
        }
        if (row == MAX_ROWS) {
            return;
        }
        if (row == ends.size()) {
            ends.add(end);
        }
        ends.set(row, end);
        trace.span(rankName.apply(rank), track + (row == 0 ? "" : " " + (row + 1)), name, start, end);
    }
}
