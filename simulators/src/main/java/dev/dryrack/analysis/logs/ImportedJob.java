package dev.dryrack.analysis.logs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.dryrack.analysis.evidence.Evidence;
import dev.dryrack.job.Evaluation;
import dev.dryrack.job.JobRequest;
import dev.dryrack.job.Provenance;
import dev.dryrack.job.Samples;
import dev.dryrack.job.SweptPaths;
import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One table or device of a log, as a finished job. */
public final class ImportedJob {
    @Doc("The details of an imported point, whatever its kind.")
    public record LogRow(@Doc("Where it stands in the log.") int line) {}

    private static final int MAX_TITLE = 120;
    private static final int MAX_DETAIL = 600;

    private final MeasuredTable table;
    private final ObjectNode spec;
    private final Map<String, Metric> metrics = new LinkedHashMap<>();

    /** @throws InvalidInputException to follow "a table", if it has nothing that the kind's spec can describe */
    ImportedJob(MeasuredTable table, JobKind<?> kind) {
        this.table = table;
        if (table.rows.isEmpty() && table.failure == null) {
            throw new InvalidInputException("", "with no rows to read");
        }
        spec = table.rows.isEmpty() ? table.spec : specWithDefaults(kind);
        kind.metrics().forEach(metric -> metrics.put(metric.name(), metric));
    }

    private <S> ObjectNode specWithDefaults(JobKind<S> kind) {
        MeasuredTable.Row first = table.rows.values().iterator().next();
        try {
            S bound = Binder.read(kind.specType(), SweptPaths.spec(table.spec, params(first)), "");
            return Binder.write(kind.specType(), bound).without(table.swept);
        } catch (InvalidInputException e) {
            throw new InvalidInputException("", "that Dryrack cannot describe: " + e.getMessage());
        }
    }

    /** Why the run is broken, if it crashed or gave wrong values. */
    public @Nullable String failure() {
        return table.failure;
    }

    /** The tool, what it ran and where, such as "nccl-tests allreduce on 2 nodes of 8 ranks (gpu1, gpu2)". */
    public String title() {
        String title = table.provenance.get("tool") + " " + table.title;
        if (!table.hosts.isEmpty()) {
            title +=
                    table.hosts.stream().limit(2).collect(joining(", ", " (", table.hosts.size() > 2 ? ", ...)" : ")"));
        }
        return Names.printable(title, MAX_TITLE);
    }

    /** The tool, the table's line in the log, and whatever the log says of versions, devices and hosts. */
    public Map<String, String> provenance() {
        Map<String, String> all = new LinkedHashMap<>();
        table.provenance.forEach((key, value) -> all.put(key, Names.printable(value, MAX_DETAIL)));
        all.put(Evidence.LINE, Integer.toString(table.heading.number()));
        if (!table.hosts.isEmpty()) {
            all.put(
                    Provenance.HOSTS,
                    table.hosts.stream()
                            .map(host -> Names.printable(host.replace(',', '_'), MAX_TITLE))
                            .collect(joining(",")));
        }
        return all;
    }

    /** Those of the log's warnings that are about this table, as one text. */
    public Optional<String> warnings() {
        return Optional.of(Names.printable(String.join("; ", table.warnings), MAX_DETAIL))
                .filter(text -> !text.isEmpty());
    }

    /** A request that, given a machine, would simulate the same points. */
    public JobRequest request(String name, Map<String, String> labels) {
        ArrayNode sweep = Json.array();
        if (!table.swept.isEmpty() && !table.rows.isEmpty()) {
            ObjectNode axis = sweep.addObject();
            table.rows
                    .values()
                    .forEach(row -> params(row)
                            .forEachEntry((path, value) ->
                                    axis.withArrayProperty(path).add(value)));
        }
        return new JobRequest(name, null, table.kind, null, Json.object(), spec, sweep, labels, 0, Map.of(), null);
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
                    outcome.details(new LogRow(row.line())).build()));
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
                id + ": " + title(),
                request(title(), Map.of()),
                present,
                points.stream().map(Evaluation::point).toList(),
                provenance(),
                failure());
    }

    private ObjectNode params(MeasuredTable.Row row) {
        ObjectNode params = Json.object();
        for (int i = 0; i < table.swept.size(); i++) {
            params.set("spec." + table.swept.get(i), row.values().get(i));
        }
        return params;
    }
}
