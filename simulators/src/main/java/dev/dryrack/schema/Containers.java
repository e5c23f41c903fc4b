package dev.dryrack.schema;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The shapes of lists, and of maps with text for keys. */
final class Containers {
    private Containers() {}

    /** A value that a response may give as null. */
    record OrNull(Shape shape) implements Shape {
        @Override
        public Object read(JsonNode json) {
            return shape.read(json);
        }

        @Override
        public JsonNode write(Object value) {
            return shape.write(value);
        }

        @Override
        public ObjectNode describe(Schemas schemas) {
            return Json.object()
                    .set(
                            "oneOf",
                            Json.array()
                                    .add(shape.describe(schemas))
                                    .add(Json.object().put("type", "null")));
        }
    }

    record ListShape(Shape element) implements Shape {
        @Override
        public Object read(JsonNode json) {
            if (!json.isArray()) {
                throw Shape.expected("a list", json);
            }
            List<Object> values = new ArrayList<>(json.size());
            for (JsonNode item : json) {
                try {
                    values.add(element.read(item));
                } catch (InvalidInputException e) {
                    throw e.under("/" + values.size());
                }
            }
            return Collections.unmodifiableList(values);
        }

        @Override
        public JsonNode write(Object value) {
            ArrayNode json = Json.array();
            ((List<?>) value).forEach(item -> json.add(element.write(item)));
            return json;
        }

        @Override
        public ObjectNode describe(Schemas schemas) {
            return Json.object().put("type", "array").set("items", element.describe(schemas));
        }
    }

    record MapShape(Shape element) implements Shape {
        @Override
        public Object read(JsonNode json) {
            if (!json.isObject()) {
                throw Shape.expected("an object", json);
            }
            Map<String, Object> values = new LinkedHashMap<>();
            for (Map.Entry<String, JsonNode> entry : json.properties()) {
                try {
                    values.put(entry.getKey(), element.read(entry.getValue()));
                } catch (InvalidInputException e) {
                    throw e.under(Violation.child("", entry.getKey()));
                }
            }
            return Collections.unmodifiableMap(values);
        }

        @Override
        public JsonNode write(Object value) {
            ObjectNode json = Json.object();
            ((Map<?, ?>) value).forEach((key, item) -> json.set(key.toString(), element.write(item)));
            return json;
        }

        @Override
        public ObjectNode describe(Schemas schemas) {
            return Json.object().put("type", "object").set("additionalProperties", element.describe(schemas));
        }
    }
}
