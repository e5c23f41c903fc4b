package dev.dryrack.analysis.logs;

import static java.util.stream.Collectors.joining;

import dev.dryrack.registry.Kinds;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads logs, and shows their points as lines that a test can compare. */
final class Imports {
    static final Hints TWO_BY_FOUR = new Hints(2, 4, null, null);

    private Imports() {}

    static LogImport read(String log, Hints hints) {
        return LogImport.read(log, hints, Kinds.standard());
    }

    /** A line for each point: the given fields of its spec, and its metrics. */
    static List<String> points(LogImport found, String... fields) {
        return found.jobs().stream()
                .flatMap(job -> job.measurements("id").samples().stream())
                .map(sample -> Stream.concat(
                                Arrays.stream(fields)
                                        .map(field -> sample.spec().path(field).asString("")),
                                Stream.of(printed(sample.metrics())))
                        .filter(word -> !word.isEmpty())
                        .collect(joining(" ")))
                .toList();
    }

    /** Without the rates that follow from the time. */
    private static String printed(Map<String, Double> metrics) {
        var sorted = new TreeMap<>(metrics);
        sorted.keySet().removeAll(List.of("algorithmBandwidth", "busBandwidth"));
        return sorted.toString();
    }

    static List<String> collectives(LogImport found) {
        return points(found, "operation", "nodes", "ranksPerNode", "bytes", "totalBytes");
    }
}
