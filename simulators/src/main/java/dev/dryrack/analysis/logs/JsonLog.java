package dev.dryrack.analysis.logs;

import dev.dryrack.analysis.evidence.Evidence;
import dev.dryrack.analysis.evidence.Sign;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * The JSON that nccl-tests ({@code -J}) and nvbandwidth ({@code -j}) write.
 *
 * @param text the log with any {@code env} emptied, since a process's environment may hold secrets
 * @param environment what was taken out, of which only a forced algorithm and protocol are kept
 */
record JsonLog(String text, String environment) {
    private static final Pattern ENVIRONMENT = Pattern.compile("\"env\"\\s*+:\\s*+[\\[{]");
    private static final Pattern START =
            Pattern.compile("\\{\\s*+\"(?:nvbandwidth|version|start_time|args|config|results)\"");

    /** It works on the text, so that JSON which is cut short or stands among other output loses its secrets too. */
    static JsonLog of(String log) {
        StringBuilder kept = new StringBuilder();
        StringBuilder removed = new StringBuilder();
        Matcher start = ENVIRONMENT.matcher(log);
        int from = 0;
        while (start.find(from)) {
            int end = endOfValue(log, start.end());
            String secret = log.substring(start.end(), end);
            removed.append(secret);
            // The other lines keep their numbers.
            kept.append(log, from, start.end()).append("\n".repeat((int)
                            secret.chars().filter(c -> c == '\n').count()));
            from = end;
        }
        return new JsonLog(
                from == 0 ? log : kept.append(log, from, log.length()).toString(), removed.toString());
    }

    /** Where the bracket is that closes the one before this place, or else the end. */
    private static int endOfValue(String log, int from) {
        int depth = 1;
        boolean quoted = false;
        for (int at = from; at < log.length(); at++) {
            char c = log.charAt(at);
            if (quoted && c == '\\') {
                at++;
            } else if (c == '"') {
                quoted = !quoted;
            } else if (!quoted && (c == '[' || c == '{')) {
                depth++;
            } else if (!quoted && (c == ']' || c == '}') && --depth == 0) {
                return at;
            }
        }
        return log.length();
    }

    /** Reads each document, whatever stands around it. */
    void read(Hints hints, Tables tables) {
        Matcher start = START.matcher(text);
        int line = 1;
        int counted = 0;
        int from = 0;
        while (start.find(from)) {
            line += (int) text.substring(counted, start.start())
                    .chars()
                    .filter(c -> c == '\n')
                    .count();
            counted = start.start();
            from = endOfValue(text, counted + 1);
            Line heading = new Line(line, "JSON", false);
            try {
                read(
                        Json.MAPPER.readTree(text.substring(counted, Math.min(text.length(), from + 1))),
                        heading,
                        hints,
                        tables);
            } catch (JacksonException broken) {
                tables.unread(heading, "JSON that is broken or cut short");
            }
        }
    }

    private void read(JsonNode document, Line heading, Hints hints, Tables tables) {
        if (document.has("nvbandwidth")) {
            new NvbandwidthReader().read(document.path("nvbandwidth"), heading, tables);
        } else if (document.path("results").path(0).has("in_place")) {
            readNccl(document, heading, hints, tables);
        }
    }

    private void readNccl(JsonNode document, Line heading, Hints hints, Tables tables) {
        JsonNode config = document.path("config");
        NavigableMap<Integer, RankList.Rank> ranks = new TreeMap<>();
        for (JsonNode rank : config.path("devices")) {
            ranks.put(
                    Math.min(1 << 24, rank.path("rank").asInt(ranks.size())),
                    new RankList.Rank(
                            rank.path("group").asInt(0),
                            rank.path("hostname").asString(""),
                            rank.path("device").asInt(0),
                            rank.path("device_info").asString("")));
        }
        List<NcclRow> rows = new ArrayList<>();
        for (JsonNode result : document.path("results")) {
            NcclRow row = row(result, heading);
            if (row.size() <= 1L << 50 && row.timeAgreesWithRate()) {
                rows.add(row);
            } else {
                tables.warn(heading.number(), "skipped a result whose size, time and alg_bw do not agree");
            }
        }
        int threads = config.path("nthreads").asInt(1);
        int gpus = config.path("ngpus").asInt(1);
        Optional<String> program = new Line(0, document.path("args").path(0).asString(""), false)
                .find(NcclReader.COMMAND)
                .map(found -> found.group(1));
        new NcclRun(
                        heading,
                        program,
                        Optional.empty(),
                        new RankList(ranks),
                        List.of(),
                        threads * gpus,
                        NcclSettings.in(environment, hints),
                        rows)
                .addTo(tables, hints)
                .ifPresent(table -> {
                    document.path("nccl_version")
                            .asIntOpt()
                            .ifPresent(code -> table.provenance.put(Evidence.NCCL, NcclReader.release(code)));
                    if (threads == 1 && gpus > 1) {
                        table.show(Sign.ONE_THREAD, new Line(heading.number(), "nthreads 1, ngpus " + gpus, false));
                    }
                    int aggregated = config.path("aggregated_iterations").asInt(1);
                    if (aggregated > 1) {
                        table.show(
                                Sign.AGGREGATED,
                                new Line(heading.number(), "aggregated_iterations " + aggregated, false));
                    }
                    if (document.at("/out_of_bounds/count")
                                    .asDouble(document.path("out_of_bounds").asDouble(0))
                            > 0) {
                        table.failure = "the tool found values out of bounds";
                    }
                });
    }

    private static NcclRow row(JsonNode result, Line heading) {
        JsonNode inPlace = result.path("in_place");
        JsonNode timed = result.path("out_of_place").isObject() ? result.path("out_of_place") : inPlace;
        double size = result.path("size").asDouble(Double.NaN);
        double algbw = timed.path("alg_bw").asDouble(Double.NaN);
        return new NcclRow(
                heading.number(),
                size,
                result.path("count").asDouble(Double.NaN),
                result.path("type").asString(""),
                !List.of("", "none").contains(result.path("redop").asString("").strip()),
                Line.number(result.path("root").asString("").strip()) >= 0,
                timed.path("time").asDouble(size / algbw / 1000),
                new NcclRow.Figure(algbw, 0.006),
                new NcclRow.Figure(timed.path("bus_bw").asDouble(Double.NaN), 0.006),
                timed.path("nwrong").asDouble(0) > 0 || inPlace.path("nwrong").asDouble(0) > 0,
                timed.path("nwrong").isNumber() ? !inPlace.path("nwrong").isNumber() : null);
    }
}
