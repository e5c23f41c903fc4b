package dev.dryrack.db.job;

import dev.dryrack.kind.Metric;
import dev.dryrack.schema.Json;
import java.util.List;
import java.util.Map;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.node.ObjectNode;

/** The Java types of the JSON columns. */
final class StoredJson {
    static final TypeReference<List<String>> TEXTS = new TypeReference<>() {};
    static final TypeReference<Map<String, String>> TEXT_BY_NAME = new TypeReference<>() {};
    static final TypeReference<Map<String, Double>> NUMBER_BY_NAME = new TypeReference<>() {};
    static final TypeReference<Map<String, Metric>> METRIC_BY_NAME = new TypeReference<>() {};

    private StoredJson() {}

    static String write(Object value) {
        return Json.MAPPER.writeValueAsString(value);
    }

    static <T> T read(String json, TypeReference<T> type) {
        return Json.MAPPER.readValue(json, type);
    }

    static ObjectNode object(String json) {
        return (ObjectNode) Json.MAPPER.readTree(json);
    }

    /** PostgreSQL's text cannot hold a NUL, which a message that quotes its input might. */
    static String storable(String text) {
        return text.replace('\0', '?');
    }
}
