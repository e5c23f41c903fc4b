package dev.dryrack.analysis.logs;

import static java.util.Objects.requireNonNull;

import dev.dryrack.job.Evaluation;
import dev.dryrack.job.JobRequest;
import dev.dryrack.job.Samples;
import dev.dryrack.job.SweptPaths;
import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One table or device of a log, as a finished job. */
public final class ImportedJob {
    private static final int MAX_TEXT = 120;

    private final MeasuredTable table;
    private final ObjectNode spec;
    private final Map<String, Metric> metrics = new LinkedHashMap<>();

    /** @throws InvalidInputException if the kind's spec cannot describe the table */
    <S> ImportedJob(MeasuredTable table, JobKind<S> kind) {
        this.table = table;
        MeasuredTable.Row first = table.rows.values().iterator().next();
        S bound = Binder.read(kind.specType(), SweptPaths.spec(table.spec, params(first)), "");
        spec = Binder.write(kind.specType(), bound).without(table.swept);
        kind.metrics().forEach(metric -> metrics.put(metric.name(), metric));
    }

    /** The tool and what it ran, such as "OSU allreduce on 4 nodes". */
    public String title() {
        return printable(table.provenance.get("tool") + " " + table.title);
    }

    /** The tool, the table's line in the log, and whatever the log says of versions and devices. */
    public Map<String, String> provenance() {
        Map<String, String> all = new LinkedHashMap<>();
        table.provenance.forEach((key, value) -> all.put(key, printable(value)));
        all.put("line", Integer.toString(table.heading.number()));
        return all;
    }

    /** A request that, given a machine, would simulate the same points. */
    public JobRequest request(String name, Map<String, String> labels) {
        ArrayNode sweep = Json.array();
        if (!table.swept.isEmpty()) {
            ObjectNode axis = sweep.addObject();
            table.rows
                    .values()
                    .forEach(row -> params(row)
                            .forEachEntry((path, value) ->
                                    axis.withArrayProperty(path).add(value)));
        }
        return new JobRequest(name, null, table.kind, null, Json.object(), spec, sweep, labels, 0, Map.of());
    }

    public int size() {
        return table.rows.size();
    }

    public List<Evaluation> points() {
        List<Evaluation> points = new ArrayList<>(table.rows.size());
        for (MeasuredTable.Row row : table.rows.values()) {
            Outcome.Builder outcome = Outcome.builder();
            row.metrics().forEach((name, value) -> outcome.metric(requireNonNull(metrics.get(name), name), value));
            row.warnings().forEach(outcome::warning);
            points.add(Evaluation.of(
                    points.size(),
                    params(row),
                    outcome.detail("line", Json.number(row.line())).build()));
        }
        return points;
    }

    /** The job as an analysis takes it, with no server in between. */
    public Measurements measurements(String id) {
        List<Evaluation> points = points();
        Map<String, Metric> present = new LinkedHashMap<>();
        points.forEach(point -> point.metrics().forEach(metric -> present.put(metric.name(), metric)));
        return Samples.of(
                id,
                title(),
                request(title(), Map.of()),
                present,
                points.stream().map(Evaluation::point).toList());
    }

    private ObjectNode params(MeasuredTable.Row row) {
        ObjectNode params = Json.object();
        for (int i = 0; i < table.swept.size(); i++) {
            params.set("spec." + table.swept.get(i), row.values().get(i));
        }
        return params;
    }

    private static String printable(String text) {
        return text.substring(0, Math.min(MAX_TEXT, text.length())).replaceAll("[\\p{Cc}\\p{Cs}]", "?");
    }
}
