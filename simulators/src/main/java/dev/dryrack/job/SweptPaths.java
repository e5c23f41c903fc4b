package dev.dryrack.job;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Violation;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Dotted paths into a request, such as {@code spec.nodes.2.params.value}. */
public final class SweptPaths {
    private static final int MAX_SEGMENTS = 16;

    private SweptPaths() {}

    /** The spec with those of the values whose paths start with {@code spec.} put in. */
    public static ObjectNode spec(ObjectNode spec, ObjectNode values) {
        return put("spec", spec, MissingNode.getInstance(), values);
    }

    /** The same for overrides. A merge patch replaces lists whole, so one that a path indexes is copied from the hardware. */
    static ObjectNode overrides(ObjectNode overrides, ObjectNode hardware, ObjectNode values) {
        return put("overrides", overrides, hardware, values);
    }

    static void requireValid(String path, String pointer) {
        Names.requirePlainText(pointer, path, 200);
        if (!path.matches("machine|(spec|overrides)(\\.[^.]+){1," + MAX_SEGMENTS + "}")) {
            throw new InvalidInputException(
                    pointer, "expected machine, or a path such as spec.bytes or overrides.network.link.bandwidth");
        }
    }

    static String pointer(String path) {
        return Arrays.stream(path.split("\\.")).reduce("", Violation::child);
    }

    private static ObjectNode put(String root, ObjectNode target, JsonNode fallback, ObjectNode values) {
        // Shorter paths first, so that a field swept within a swept object is not overwritten by it.
        List<String> paths = values.propertyNames().stream()
                .filter(path -> path.startsWith(root + "."))
                .sorted(Comparator.comparingInt(String::length))
                .toList();
        JsonNode result = target;
        for (String path : paths) {
            List<String> segments = List.of(path.split("\\."));
            result = set(result, fallback, segments.subList(1, segments.size()), values.get(path), path);
        }
        return (ObjectNode) result;
    }

    /** Copies only the objects along the path. */
    private static JsonNode set(JsonNode node, JsonNode fallback, List<String> segments, JsonNode value, String path) {
        if (segments.isEmpty()) {
            return value;
        }
        String segment = segments.get(0);
        List<String> rest = segments.subList(1, segments.size());
        JsonNode parent = node.isMissingNode() && fallback.isArray() ? fallback : node;
        if (parent instanceof ArrayNode list) {
            int index = segment.matches("\\d{1,9}") ? Integer.parseInt(segment) : list.size();
            if (index >= list.size()) {
                throw new InvalidInputException(
                        pointer(path),
                        Names.quote(segment) + " is not an index into this list of " + list.size()
                                + "; they count from 0");
            }
            return Json.array().addAll(list).set(index, set(list.get(index), fallback.path(index), rest, value, path));
        }
        ObjectNode copy = parent instanceof ObjectNode fields ? Json.object().setAll(fields) : Json.object();
        return copy.set(segment, set(copy.path(segment), fallback.path(segment), rest, value, path));
    }
}
