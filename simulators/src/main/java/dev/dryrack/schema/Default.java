package dev.dryrack.schema;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The value of a field that is left out: JSON for numbers, booleans, lists and records ({@code "2"}, {@code "{}"}),
 * and bare text for the rest ({@code "auto"}, {@code "0.5 us"}). A field with no default is needed, unless it is
 * {@code @Nullable}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Default {
    String value();
}
