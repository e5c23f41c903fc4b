package dev.dryrack.schema;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The records under a sealed interface, told apart by a tag among their fields. */
final class UnionShape implements Shape {
    private final Class<?> type;
    private final String tag;
    private final Map<String, Class<?>> variants = new LinkedHashMap<>();

    UnionShape(Class<?> type) {
        this.type = type;
        Tagged tagged = type.getAnnotation(Tagged.class);
        tag = tagged == null ? "type" : tagged.value();
        for (Class<?> variant : type.getPermittedSubclasses()) {
            variants.put(Names.of(variant), variant);
        }
    }

    @Override
    public Object read(JsonNode json) {
        if (!(json instanceof ObjectNode given)) {
            throw Shape.expected("an object whose " + tag + " is one of " + String.join(", ", variants.keySet()), json);
        }
        if (!given.hasNonNull(tag)) {
            throw new InvalidInputException(
                    "/" + tag, "is needed. Choose from: " + String.join(", ", variants.keySet()));
        }
        String name = Json.plain(given.get(tag));
        Class<?> variant = variants.get(name.toLowerCase(Locale.ROOT));
        if (variant == null) {
            throw new InvalidInputException("/" + tag, Names.unknown(tag, name, variants.keySet()));
        }
        return shape(variant).read(Json.object().setAll(given).without(tag));
    }

    @Override
    public JsonNode write(Object value) {
        return Json.object()
                .put(tag, Names.of(value.getClass()))
                .setAll(shape(value.getClass()).write(value));
    }

    @Override
    public ObjectNode describe(Schemas schemas) {
        return schemas.define(type, () -> {
            ObjectNode schema = Json.object();
            ArrayNode oneOf = schema.putArray("oneOf");
            ObjectNode mapping =
                    schema.putObject("discriminator").put("propertyName", tag).putObject("mapping");
            variants.forEach((name, variant) -> {
                ObjectNode reference = schemas.define(
                        variant, () -> tagged(name, shape(variant).definition(schemas)));
                oneOf.add(reference);
                mapping.set(name, reference.get("$ref"));
            });
            return schema;
        });
    }

    private ObjectNode tagged(String name, ObjectNode definition) {
        ObjectNode properties = Json.object();
        properties.putObject(tag).put("type", "string").put("const", name);
        return definition.put("title", name).set("properties", properties.setAll(definition.withObject("properties")));
    }

    private static RecordShape shape(Class<?> variant) {
        return (RecordShape) Binder.shape(variant);
    }
}
