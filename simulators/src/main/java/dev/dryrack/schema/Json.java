package dev.dryrack.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reading, writing and patching JSON. */
public final class Json {
    public static final int DEFAULT_MAX_DEPTH = 64;

    /** For JSON that Dryrack wrote itself. Users' JSON goes through {@link #parse(byte[])}. */
    public static final JsonMapper MAPPER = new JsonMapper();

    private static final Map<Integer, JsonMapper> STRICT_BY_DEPTH = new ConcurrentHashMap<>();

    /** The ends of Jackson's messages that speak of its own settings and classes. */
    private static final Pattern ABOUT_JACKSON = Pattern.compile(
            "(?s)(?: \\((?:start marker|for |not recognized|bound as|consider |Feature)|[:,;]? \\(?enable `| \\(`JsonToken).*");

    private Json() {}

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    public static ArrayNode array() {
        return JsonNodeFactory.instance.arrayNode();
    }

    /** The node that parsing this number would give, so that the two are equal. */
    public static JsonNode number(long value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return value == (int) value ? nodes.numberNode((int) value) : nodes.numberNode(value);
    }

    /** Maps, lists, numbers and plain records as a tree. For records with quantities, see {@link Binder#write}. */
    public static JsonNode tree(Object value) {
        return value instanceof JsonNode node ? node : MAPPER.valueToTree(value);
    }

    public static JsonNode parse(String text) {
        return parse(text.getBytes(UTF_8));
    }

    public static JsonNode parse(byte[] text) {
        return parse(text, DEFAULT_MAX_DEPTH);
    }

    /** Reads users' JSON. A key that stands twice is an error, since one of its values would be lost. */
    public static JsonNode parse(byte[] text, int maxDepth) {
        try {
            JsonNode node =
                    STRICT_BY_DEPTH.computeIfAbsent(maxDepth, Json::strict).readTree(text);
            if (node.isMissingNode()) {
                throw new InvalidInputException("", "expected JSON, but there is nothing");
            }
            return node;
        } catch (StreamConstraintsException e) {
            throw new InvalidInputException(
                    "", "past a limit: " + e.getOriginalMessage().replaceAll(", from `.*`", ""));
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            String why = ABOUT_JACKSON.matcher(e.getOriginalMessage()).replaceFirst("");
            throw new InvalidInputException("", "not valid JSON" + where + ": " + why);
        }
    }

    /**
     * A JSON merge patch (RFC 7396), except that an object whose {@code type} changes is replaced whole, since the old
     * type's fields mean nothing to the new one. Neither argument is changed; the result may share parts with them.
     */
    public static JsonNode merge(JsonNode target, JsonNode patch) {
        if (!patch.isObject()) {
            return patch;
        }
        ObjectNode merged = object();
        boolean retyped =
                patch.has("type") && target.has("type") && !patch.get("type").equals(target.get("type"));
        if (target instanceof ObjectNode fields && !retyped) {
            merged.setAll(fields);
        }
        for (Map.Entry<String, JsonNode> field : patch.properties()) {
            if (field.getValue().isNull()) {
                merged.remove(field.getKey());
            } else {
                merged.set(field.getKey(), merge(merged.path(field.getKey()), field.getValue()));
            }
        }
        return merged;
    }

    /** A value as a table's cell shows it: text without quotes, and anything else as JSON. */
    public static String plain(JsonNode value) {
        return value.isString() ? value.stringValue() : value.toString();
    }

    private static JsonMapper strict(int maxDepth) {
        return new JsonMapper(JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(maxDepth)
                        .build())
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build());
    }
}
