package dev.dryrack.schema;

import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Dimension;
import dev.dryrack.units.Frequency;
import dev.dryrack.units.Time;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The shapes of numbers, text, choices and quantities. */
final class Scalars {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private Scalars() {}

    private record Scalar(Function<JsonNode, Object> reader, Function<Object, JsonNode> writer, ObjectNode schema)
            implements Shape {
        @Override
        public Object read(JsonNode json) {
            return reader.apply(json);
        }

        @Override
        public JsonNode write(Object value) {
            return writer.apply(value);
        }

        @Override
        public ObjectNode describe(Schemas schemas) {
            return schema.deepCopy();
        }
    }

    static Shape of(Class<?> type, @Nullable Range range) {
        double min = range == null ? Double.NEGATIVE_INFINITY : range.min();
        double max = range == null ? Double.POSITIVE_INFINITY : range.max();
        if (type == int.class || type == Integer.class) {
            return number("integer", min, max, Integer.MAX_VALUE, JsonNode::asInt);
        } else if (type == long.class || type == Long.class) {
            return number("integer", min, max, 1L << 53, JsonNode::asLong);
        } else if (type == double.class || type == Double.class) {
            return number("number", min, max, Double.MAX_VALUE, JsonNode::asDouble);
        } else if (type == boolean.class || type == Boolean.class) {
            return new Scalar(Scalars::bool, value -> NODES.booleanNode((Boolean) value), typed("boolean"));
        } else if (type == ByteSize.class) {
            return size(min, max);
        } else if (type == Bandwidth.class) {
            return text("bandwidth", Dimension.BANDWIDTH.expectation(), Bandwidth::parse);
        } else if (type == Time.class) {
            return text("time", Dimension.TIME.expectation(), Time::parse);
        } else if (type == Frequency.class) {
            return text("frequency", Dimension.FREQUENCY.expectation(), Frequency::parse);
        } else if (type == FileRef.class) {
            return text("file", "the id of an uploaded file", FileRef::new);
        } else if (type == UUID.class) {
            return text("uuid", "an id", UUID::fromString);
        } else if (type == Instant.class) {
            return text("date-time", "a date and time", Instant::parse);
        } else if (type == String.class) {
            return text(null, "text", value -> value);
        } else if (type == ObjectNode.class) {
            return new Scalar(
                    Scalars::object, JsonNode.class::cast, typed("object").put("additionalProperties", true));
        } else if (type == JsonNode.class) {
            return new Scalar(json -> json, JsonNode.class::cast, Json.object());
        }
        throw new IllegalArgumentException(type + " has no shape in JSON");
    }

    /** One of the given values, by its name in any case. */
    static Shape choice(Map<String, Object> byName) {
        Map<String, Object> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        anyCase.putAll(byName);
        Map<Object, JsonNode> names = new HashMap<>();
        byName.forEach((name, value) -> names.put(value, NODES.stringNode(name)));
        ObjectNode schema = typed("string");
        byName.keySet().forEach(schema.putArray("enum")::add);
        Function<JsonNode, Object> reader = json -> {
            Object chosen = anyCase.get(Json.plain(json));
            if (chosen == null) {
                throw new InvalidInputException("", Names.unknown("value", Json.plain(json), byName.keySet()));
            }
            return chosen;
        };
        return new Scalar(reader, value -> names.getOrDefault(value, NODES.stringNode(value.toString())), schema);
    }

    private static Shape number(String type, double min, double max, double widest, Function<JsonNode, Object> value) {
        boolean whole = type.equals("integer");
        ObjectNode schema = typed(type);
        String what = whole ? "a whole number" : "a number";
        if (Double.isFinite(min)) {
            schema.put("minimum", decimal(min));
            what += " from " + decimal(min).toPlainString();
        }
        if (Double.isFinite(max)) {
            schema.put("maximum", decimal(max));
        }
        String expected = whole || Double.isFinite(max)
                ? what + " up to " + decimal(Math.min(max, widest)).toPlainString()
                : what;
        Function<JsonNode, Object> reader = json -> {
            double number = json.isNumber() ? json.numberValue().doubleValue() : Double.NaN;
            if (!(number >= min && number <= max && Math.abs(number) <= widest) || (whole && number % 1 != 0)) {
                throw Shape.expected(expected, json);
            }
            return value.apply(json);
        };
        return new Scalar(reader, number -> node((Number) number), schema);
    }

    private static Shape size(double min, double max) {
        ObjectNode schema = Json.object().put("format", "size");
        schema.putArray("type").add("string").add("integer");
        Function<JsonNode, Object> reader = json -> {
            ByteSize size = parsed(json, ByteSize::parse);
            if (size.bytes() < min) {
                throw Shape.expected("at least " + new ByteSize((long) min), json);
            }
            if (size.bytes() > max) {
                throw Shape.expected("at most " + new ByteSize((long) max), json);
            }
            return size;
        };
        return new Scalar(reader, size -> node(((ByteSize) size).bytes()), schema);
    }

    private static Shape text(@Nullable String format, String expectation, Function<String, Object> parser) {
        Function<JsonNode, Object> reader = json -> {
            if (!json.isString()) {
                throw Shape.expected(expectation, json);
            }
            return parsed(json, parser);
        };
        ObjectNode schema = format == null ? typed("string") : typed("string").put("format", format);
        return new Scalar(reader, value -> NODES.stringNode(value.toString()), schema);
    }

    private static <T> T parsed(JsonNode json, Function<String, T> parser) {
        try {
            return parser.apply(Json.plain(json));
        } catch (IllegalArgumentException e) {
            throw Shape.expected(String.valueOf(e.getMessage()).replaceFirst("^expected ", ""), json);
        }
    }

    private static Object bool(JsonNode json) {
        if (!json.isBoolean()) {
            throw Shape.expected("true or false", json);
        }
        return json.booleanValue();
    }

    private static Object object(JsonNode json) {
        if (!json.isObject()) {
            throw Shape.expected("an object", json);
        }
        return json;
    }

    private static JsonNode node(Number number) {
        return number instanceof Double ? NODES.numberNode(number.doubleValue()) : Json.number(number.longValue());
    }

    private static BigDecimal decimal(double number) {
        return new BigDecimal(BigDecimal.valueOf(number).stripTrailingZeros().toPlainString());
    }

    private static ObjectNode typed(String type) {
        return Json.object().put("type", type);
    }
}
