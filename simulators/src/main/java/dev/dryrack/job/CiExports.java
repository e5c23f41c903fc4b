package dev.dryrack.job;

import static java.util.stream.Collectors.joining;

import dev.dryrack.kind.Metric;
import dev.dryrack.schema.Json;
import java.io.Writer;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.node.ObjectNode;

/** A job's points in the JSON that continuous-benchmarking tools read. A point's name is the job's, with its params. */
public final class CiExports {
    private CiExports() {}

    /** Bencher Metric Format. The first time among the metrics is Bencher's own {@code latency}, in nanoseconds. */
    public static void bencher(Writer out, String jobName, Collection<Metric> metrics, Iterable<Point> points) {
        Optional<Metric> latency =
                metrics.stream().filter(metric -> metric.unit().equals("us")).findFirst();
        Map<String, Integer> names = new HashMap<>();
        JsonGenerator json = Json.MAPPER.createGenerator(out).writeStartObject();
        for (Point point : points) {
            ObjectNode measures = Json.object();
            for (Metric metric : metrics) {
                Double value = point.metrics().get(metric.name());
                if (value != null) {
                    boolean builtIn = latency.filter(metric::equals).isPresent();
                    measures.putObject(builtIn ? "latency" : metric.heading())
                            .put("value", builtIn ? 1000 * value : value);
                }
            }
            if (!measures.isEmpty()) {
                json.writeName(name(jobName, point, names)).writeTree(measures);
            }
        }
        json.writeEndObject().flush();
    }

    /** For github-action-benchmark, whose custom tools take one direction for a whole file, and so one metric. */
    public static void github(Writer out, String jobName, Origin source, Metric metric, Iterable<Point> points) {
        Map<String, Integer> names = new HashMap<>();
        JsonGenerator json = Json.MAPPER.createGenerator(out).writeStartArray();
        for (Point point : points) {
            Double value = point.metrics().get(metric.name());
            if (value != null) {
                json.writeTree(Json.object()
                        .put("name", name(jobName, point, names))
                        .put("unit", metric.unit().isEmpty() ? metric.name() : metric.unit())
                        .put("value", value)
                        .put("extra", (source + " " + metric.name() + "\n" + point.bottleneck()).strip()));
            }
        }
        json.writeEndArray().flush();
    }

    /** A sweep may repeat a value, and the repeats are then numbered. */
    private static String name(String jobName, Point point, Map<String, Integer> used) {
        String name = jobName
                + point.params()
                        .propertyStream()
                        .map(param -> " " + param.getKey() + "=" + Json.plain(param.getValue()))
                        .collect(joining());
        int count = used.merge(name, 1, Integer::sum);
        return count == 1 ? name : name + " #" + count;
    }
}
