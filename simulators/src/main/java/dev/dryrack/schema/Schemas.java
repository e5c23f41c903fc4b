package dev.dryrack.schema;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** Gathers the JSON Schemas of records, by name, for an OpenAPI document. */
public final class Schemas {
    public static final String PREFIX = "#/components/schemas/";

    enum Use {
        INPUT,
        RESPONSE,
        STORED
    }

    private final Map<Class<?>, String> names;
    private final Map<String, ObjectNode> definitions;
    private final Use use;

    public Schemas() {
        this(new HashMap<>(), new TreeMap<>(), Use.INPUT);
    }

    private Schemas(Map<Class<?>, String> names, Map<String, ObjectNode> definitions, Use use) {
        this.names = names;
        this.definitions = definitions;
        this.use = use;
    }

    /**
     * A reference to the schema of something that users send. It marks nothing as required, since a sweep or a base
     * machine may stand in for any field; a field that must come from somewhere has {@code x-needed}.
     */
    public ObjectNode input(Class<?> type) {
        return Binder.shape(type).describe(this);
    }

    /** A reference to the schema of a response, in which every field is present and some may be null. */
    public ObjectNode response(Class<?> type) {
        return Binder.shape(type).describe(new Schemas(names, definitions, Use.RESPONSE));
    }

    /** The same for what may have been stored long ago, which lacks any field that has a default or may be null. */
    public ObjectNode stored(Class<?> type) {
        return Binder.shape(type).describe(new Schemas(names, definitions, Use.STORED));
    }

    /** The schemas that have been referred to, which the caller may add to. */
    public Map<String, ObjectNode> definitions() {
        return definitions;
    }

    /** What a record's schema is called, unless another has taken that name first. */
    public static String plainName(Class<?> type) {
        return type.getName().substring(type.getPackageName().length() + 1).replaceAll("\\w+Controller\\$|\\$", "");
    }

    Use use() {
        return use;
    }

    ObjectNode define(Class<?> type, Supplier<ObjectNode> definition) {
        String name = names.get(type);
        if (name == null) {
            name = freeName(type);
            names.put(type, name);
            definitions.put(name, definition.get());
        }
        return Json.object().put("$ref", PREFIX + name);
    }

    /** The simple name, qualified by its package where another record has taken it. */
    private String freeName(Class<?> type) {
        String name = plainName(type);
        String feature = type.getPackageName().substring(type.getPackageName().lastIndexOf('.') + 1);
        return names.containsValue(name)
                ? Character.toUpperCase(feature.charAt(0)) + feature.substring(1) + name
                : name;
    }
}
