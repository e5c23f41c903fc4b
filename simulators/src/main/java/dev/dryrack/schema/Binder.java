package dev.dryrack.schema;

import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Frequency;
import dev.dryrack.units.Time;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns JSON into records and back.
 *
 * <p>A record's components may be numbers, booleans, text, enums, quantities, {@link FileRef}s, lists, maps with text
 * for keys, other records, sealed interfaces of records, and raw JSON. {@link Doc}, {@link Default}, {@link Range} and
 * {@link Choices} say the rest. A rule that spans fields goes in the record's constructor, which throws {@link
 * InvalidInputException} with a pointer relative to the record.
 */
public final class Binder {
    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return type.isRecord() ? new RecordShape(type) : new UnionShape(type);
        }
    };
    private static final Set<Class<?>> SCALAR_RECORDS =
            Set.of(ByteSize.class, Bandwidth.class, Time.class, Frequency.class, FileRef.class);

    private Binder() {}

    /**
     * @param pointer where {@code json} stands in the request, for errors
     * @throws InvalidInputException if a field is unknown, missing or wrong
     */
    public static <T> T read(Class<T> type, JsonNode json, String pointer) {
        try {
            return type.cast(shape(type).read(json));
        } catch (InvalidInputException e) {
            throw e.under(pointer);
        }
    }

    /** The record with its defaults written out, sizes as numbers of bytes, and null fields left out. */
    public static <T> ObjectNode write(Class<T> type, T value) {
        return (ObjectNode) shape(type).write(value);
    }

    public static ObjectNode write(Record value) {
        return (ObjectNode) shape(value.getClass()).write(value);
    }

    static Shape shape(Class<?> recordOrUnion) {
        return SHAPES.get(recordOrUnion);
    }

    static Shape shape(Type type, RecordComponent component) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            Shape element = shape(arguments[arguments.length - 1], component);
            if (component.getAnnotatedType() instanceof AnnotatedParameterizedType annotated
                    && annotated.getAnnotatedActualTypeArguments()[0].isAnnotationPresent(Nullable.class)) {
                element = new Containers.OrNull(element);
            }
            return generic.getRawType().equals(Map.class)
                    ? new Containers.MapShape(element)
                    : new Containers.ListShape(element);
        }
        Class<?> plain = (Class<?>) type;
        Choices choices = component.getAnnotation(Choices.class);
        if (plain.isEnum() || choices != null) {
            Map<String, Object> byName = new LinkedHashMap<>();
            if (choices == null) {
                Arrays.stream(plain.getEnumConstants()).forEach(value -> byName.put(Names.of((Enum<?>) value), value));
            } else {
                names(choices).forEach(name -> byName.put(name, name));
            }
            return Scalars.choice(byName);
        }
        boolean composite =
                (plain.isRecord() && !SCALAR_RECORDS.contains(plain)) || (plain.isInterface() && plain.isSealed());
        return composite ? shape(plain) : Scalars.of(plain, component.getAnnotation(Range.class));
    }

    private static List<String> names(Choices choices) {
        try {
            return choices.value().getConstructor().newInstance().get();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
