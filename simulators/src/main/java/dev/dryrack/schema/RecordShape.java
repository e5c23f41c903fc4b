package dev.dryrack.schema;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A record as a JSON object, with a field for each component. */
final class RecordShape implements Shape {
    private record Field(
            Method accessor,
            Shape shape,
            @Nullable Doc doc,
            @Nullable Object fallback,
            boolean nullable,
            boolean multiline) {
        boolean needed() {
            return fallback == null && !nullable;
        }
    }

    private final Class<?> type;
    private final Constructor<?> constructor;
    private final Map<String, Field> fields = new LinkedHashMap<>();

    RecordShape(Class<?> type) {
        this.type = type;
        RecordComponent[] components = type.getRecordComponents();
        for (RecordComponent component : components) {
            fields.put(component.getName(), field(component));
        }
        try {
            constructor = type.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
        constructor.setAccessible(true);
    }

    private static Field field(RecordComponent component) {
        Shape shape = Binder.shape(component.getGenericType(), component);
        Default fallback = component.getAnnotation(Default.class);
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        return new Field(
                accessor,
                shape,
                component.getAnnotation(Doc.class),
                fallback == null ? null : shape.read(literal(fallback.value(), component.getType())),
                component.getAnnotatedType().isAnnotationPresent(Nullable.class),
                component.isAnnotationPresent(Multiline.class));
    }

    private static JsonNode literal(String text, Class<?> type) {
        boolean json = type != String.class && text.matches("(?s)[\\[{].*|true|false|-?[\\d.]+(e-?\\d+)?");
        return json ? Json.MAPPER.readTree(text) : JsonNodeFactory.instance.stringNode(text);
    }

    @Override
    public Object read(JsonNode json) {
        if (!json.isObject()) {
            throw Shape.expected("an object with the fields " + String.join(", ", fields.keySet()), json);
        }
        List<Violation> violations = new ArrayList<>();
        json.propertyNames().stream()
                .filter(name -> !fields.containsKey(name))
                .limit(10)
                .forEach(name -> violations.add(
                        new Violation(Violation.child("", name), Names.unknown("field", name, fields.keySet()))));
        List<@Nullable Object> values = new ArrayList<>(fields.size());
        fields.forEach((name, field) -> {
            try {
                values.add(read(field, json.get(name)));
            } catch (InvalidInputException e) {
                violations.addAll(e.under("/" + name).violations());
            }
        });
        if (!violations.isEmpty()) {
            throw new InvalidInputException(violations);
        }
        return construct(values.toArray());
    }

    private static @Nullable Object read(Field field, @Nullable JsonNode json) {
        if (json != null && !json.isNull()) {
            return field.shape().read(json);
        }
        if (field.needed()) {
            throw new InvalidInputException(
                    "",
                    "is needed" + (field.doc() == null ? "" : ". " + field.doc().value()));
        }
        return field.fallback();
    }

    private Object construct(Object[] values) {
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof InvalidInputException invalid ? invalid : new IllegalStateException(e);
        }
    }

    @Override
    public ObjectNode write(Object record) {
        ObjectNode json = Json.object();
        fields.forEach((name, field) -> {
            try {
                Object value = field.accessor().invoke(record);
                if (value != null) {
                    json.set(name, field.shape().write(value));
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        });
        return json;
    }

    @Override
    public ObjectNode describe(Schemas schemas) {
        return schemas.define(type, () -> definition(schemas));
    }

    ObjectNode definition(Schemas schemas) {
        ObjectNode schema = Json.object().put("type", "object");
        Doc doc = type.getAnnotation(Doc.class);
        if (doc != null) {
            schema.put("description", doc.value());
        }
        ObjectNode properties = schema.putObject("properties");
        fields.forEach((name, field) -> properties.set(name, describe(field, schemas)));
        switch (schemas.use()) {
            case INPUT -> schema.put("additionalProperties", false);
            case RESPONSE -> fields.keySet().forEach(schema.putArray("required")::add);
            case STORED ->
                fields.entrySet().stream()
                        .filter(field -> field.getValue().needed())
                        .forEach(field -> schema.withArrayProperty("required").add(field.getKey()));
        }
        return schema;
    }

    private static ObjectNode describe(Field field, Schemas schemas) {
        boolean input = schemas.use() == Schemas.Use.INPUT;
        boolean writtenAsNull = !input && field.nullable();
        ObjectNode schema = (writtenAsNull ? new Containers.OrNull(field.shape()) : field.shape()).describe(schemas);
        if (input && field.needed()) {
            schema.put("x-needed", true);
        }
        if (field.multiline()) {
            schema.put("format", "multiline");
        }
        if (field.doc() != null) {
            schema.put("description", field.doc().value());
            if (!field.doc().unit().isEmpty()) {
                schema.put("x-unit", field.doc().unit());
            }
        }
        if (field.fallback() != null) {
            schema.set("default", field.shape().write(field.fallback()));
        }
        return schema;
    }
}
