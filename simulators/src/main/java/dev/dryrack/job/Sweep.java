package dev.dryrack.job;

import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Violation;
import dev.dryrack.units.Dimension;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The combinations that a job runs. Each has an index, with the last axis changing fastest. */
public final class Sweep {
    private static final int MAX_PATHS = 64;

    /**
     * One swept path.
     *
     * @param pointer where it stands in the request
     * @param stride how many points pass before it moves on
     */
    private record Column(String path, String pointer, List<JsonNode> values, boolean listed, int stride) {
        int position(int index) {
            return index / stride % values.size();
        }
    }

    private final List<Column> columns = new ArrayList<>();
    private final List<Integer> axisSizes = new ArrayList<>();
    private final int size;

    /** @throws InvalidInputException if the sweep is malformed, or has more than {@code maxPoints} combinations */
    public Sweep(JsonNode json, int maxPoints) {
        ArrayNode axes = axesOf(json);
        long points = 1;
        for (int i = axes.size() - 1; i >= 0; i--) {
            List<Column> axis = axis(axes.get(i), json.isArray() ? "/sweep/" + i : "/sweep", (int) points, maxPoints);
            columns.addAll(0, axis);
            axisSizes.add(0, axis.get(0).values().size());
            points *= axis.get(0).values().size();
            if (points > maxPoints) {
                throw new InvalidInputException(
                        "/sweep",
                        String.format(
                                Locale.ROOT,
                                "this sweep has at least %,d points, and a job may have %,d",
                                points,
                                maxPoints));
            }
            if (columns.size() > MAX_PATHS) {
                throw new InvalidInputException("/sweep", "expected at most " + MAX_PATHS + " swept paths");
            }
        }
        size = (int) points;
        Set<String> seen = new HashSet<>();
        for (Column column : columns) {
            if (!seen.add(column.path())) {
                throw new InvalidInputException(column.pointer(), "this path is swept twice");
            }
        }
    }

    /** A sweep in its list form, with a map for each axis. */
    static ArrayNode axesOf(JsonNode json) {
        if (json instanceof ArrayNode axes) {
            return axes;
        }
        if (!json.isObject()) {
            throw new InvalidInputException("/sweep", "expected a map from paths to values, or a list of such maps");
        }
        ArrayNode axes = Json.array();
        json.properties().forEach(entry -> axes.addObject().set(entry.getKey(), entry.getValue()));
        return axes;
    }

    private static List<Column> axis(JsonNode json, String parent, int stride, int maxPoints) {
        if (!json.isObject() || json.isEmpty()) {
            throw new InvalidInputException(parent, "expected a map from at least one path to its values");
        }
        List<Column> axis = new ArrayList<>();
        for (Map.Entry<String, JsonNode> entry : json.properties()) {
            String pointer = Violation.child(parent, entry.getKey());
            SweptPaths.requireValid(entry.getKey(), pointer);
            List<JsonNode> values = values(entry.getValue(), pointer, maxPoints);
            if (!axis.isEmpty() && values.size() != axis.get(0).values().size()) {
                throw new InvalidInputException(
                        pointer,
                        "paths of one axis move together, so expected "
                                + axis.get(0).values().size() + " values, as "
                                + axis.get(0).path() + " has, but found " + values.size());
            }
            axis.add(
                    new Column(entry.getKey(), pointer, values, entry.getValue().isArray(), stride));
        }
        return axis;
    }

    private static List<JsonNode> values(JsonNode json, String pointer, int maxPoints) {
        if (json.isArray() && !json.isEmpty()) {
            return List.copyOf(json.values());
        }
        if (!json.isObject()) {
            throw new InvalidInputException(
                    pointer, "expected a list of at least one value, or a range {from, to, factor or step}");
        }
        try {
            return Binder.read(SweepRange.class, json, "").values(maxPoints);
        } catch (InvalidInputException e) {
            throw e.under(pointer);
        }
    }

    public int size() {
        return size;
    }

    public List<Integer> axisSizes() {
        return List.copyOf(axisSizes);
    }

    public List<String> paths() {
        return columns.stream().map(Column::path).toList();
    }

    /** The values that a swept path takes. */
    List<JsonNode> valuesOf(String path) {
        return columns.stream()
                .filter(column -> column.path().equals(path))
                .flatMap(column -> column.values().stream())
                .toList();
    }

    /** The swept values of a point, by path, as the user wrote them. */
    public ObjectNode values(int index) {
        ObjectNode values = Json.object();
        columns.forEach(column -> values.set(column.path(), column.values().get(column.position(index))));
        return values;
    }

    /** The swept values of a point as results give them, with sizes as numbers of bytes. */
    public ObjectNode params(int index) {
        ObjectNode params = values(index);
        for (Map.Entry<String, JsonNode> param : params.properties()) {
            if (param.getValue().isString() && !param.getKey().equals("machine")) {
                Dimension.SIZE
                        .parse(param.getValue().stringValue())
                        .filter(bytes -> bytes.stripTrailingZeros().scale() <= 0)
                        .ifPresent(bytes -> param.setValue(Json.number(bytes.longValue())));
            }
        }
        return params;
    }

    /** Moves a fault in a point's resolved request to the swept value that put it there, if one did. */
    Violation blame(Violation violation, int index) {
        for (Column column : columns) {
            String target = SweptPaths.pointer(column.path());
            if ((violation.pointer() + "/").startsWith(target + "/")) {
                String within =
                        "/" + column.position(index) + violation.pointer().substring(target.length());
                return new Violation(column.pointer() + (column.listed() ? within : ""), violation.detail());
            }
        }
        // A misspelt object on the way to a swept value.
        return columns.stream()
                .filter(column -> SweptPaths.pointer(column.path()).startsWith(violation.pointer() + "/"))
                .filter(column -> violation.detail().startsWith("unknown field"))
                .findFirst()
                .map(column -> new Violation(column.pointer(), violation.detail()))
                .orElse(violation);
    }
}
