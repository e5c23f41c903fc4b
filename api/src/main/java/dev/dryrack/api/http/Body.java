package dev.dryrack.api.http;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the parameter that takes the request's body, and describes it for OpenAPI. A {@link JsonNode} is parsed within
 * the limits on bodies; a {@code byte[]} or a {@code String} (UTF-8) is held to the limit on uploads.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Body {
    /** The record that JSON is bound to. */
    Class<?> type() default Void.class;

    /** In place of that, the name of a schema that no one record gives. */
    String schema() default "";

    /** A body that works as it stands. */
    String example() default "";
}
