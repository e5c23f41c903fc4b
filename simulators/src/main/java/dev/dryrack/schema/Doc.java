package dev.dryrack.schema;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes a record or one of its fields, in the OpenAPI document and the dashboard's form. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.TYPE})
public @interface Doc {
    String value();

    /** That of a plain number, such as {@code cycles}, where its name does not say. */
    String unit() default "";
}
