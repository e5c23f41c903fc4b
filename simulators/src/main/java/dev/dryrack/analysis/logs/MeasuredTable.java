package dev.dryrack.analysis.logs;

import static java.util.stream.Collectors.joining;

import dev.dryrack.analysis.evidence.Evidence;
import dev.dryrack.analysis.evidence.Sign;
import dev.dryrack.kind.Measurements;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The rows of one table or one device, which become one job. */
final class MeasuredTable {
    /** @param values of the table's swept fields, in order */
    record Row(int line, List<JsonNode> values, Map<String, Double> metrics, List<String> warnings) {}

    final Line heading;
    final String title;
    final String kind;
    final ObjectNode spec;
    final List<String> swept;
    final Map<String, String> provenance = new LinkedHashMap<>();
    final Map<List<JsonNode>, Row> rows = new LinkedHashMap<>();
    final Set<String> hosts = new LinkedHashSet<>();
    final List<String> warnings = new ArrayList<>();

    /** Why the run is broken, if it crashed or gave wrong values. */
    @Nullable
    String failure;

    private final Tables owner;

    /** @param swept the fields of the spec that differ from row to row */
    MeasuredTable(Tables owner, Line heading, String title, String kind, ObjectNode spec, List<String> swept) {
        this.owner = owner;
        this.heading = heading;
        this.title = title;
        this.kind = kind;
        this.spec = spec;
        this.swept = swept;
    }

    /** Warns of a doubt that stays with the run, for its checks to repeat. */
    void doubt(String doubt) {
        owner.warn(heading.number(), doubt);
        provenance.merge(Evidence.DOUBTS, doubt, (earlier, later) -> earlier + "; " + later);
    }

    void show(Sign sign, Line line) {
        provenance.put(Evidence.key(sign), Signs.quoted(line, line.text()));
    }

    /** Names the devices that ran it. */
    void ranOn(Stream<String> devices) {
        String names = devices.map(String::strip)
                .filter(name -> !name.isEmpty())
                .distinct()
                .sorted()
                .collect(joining(" + "));
        if (!names.isEmpty()) {
            provenance.put(Evidence.DEVICE, names);
        }
    }

    /**
     * Adds a row, or says why not.
     *
     * @param values text or whole numbers
     * @param wrong whether the tool itself says that this row's results were wrong
     */
    void add(int line, List<Object> values, Map<String, Double> metrics, boolean wrong) {
        if (wrong && failure == null) {
            failure = "the tool marks the results at line " + line + " as wrong";
        }
        List<JsonNode> key = values.stream()
                .map(value -> value instanceof Number number
                        ? Json.number(number.longValue())
                        : JsonNodeFactory.instance.stringNode(value.toString()))
                .toList();
        if (!metrics.values().stream().allMatch(value -> value > 0 && Double.isFinite(value))) {
            owner.warn(line, "skipped a row: expected a result that is a number above 0");
        } else if (rows.containsKey(key)) {
            owner.warn(
                    line,
                    "skipped a row that repeats the one at line "
                            + rows.get(key).line());
        } else {
            owner.countRow();
            rows.put(key, new Row(line, key, metrics, wrong ? List.of(Measurements.MARKED_WRONG) : List.of()));
            if (wrong) {
                owner.warn(line, Measurements.MARKED_WRONG);
            }
        }
    }
}
