package dev.dryrack.machine;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

@Doc("A machine that differs from another.")
public record Variant(
        @Doc("The name to save it under.") String name,

        @Doc("The machine to start from: NAME or NAME@VERSION.")
        String base,

        @Doc("A JSON merge patch on the base.") @Default("{}")
        ObjectNode overrides,

        @Doc("What it is.") @Nullable String description,

        @Doc("How the overridden values are known, by JSON pointer.") @Default("{}")
        Map<String, Source> sources) {

    Machine apply(MachineLibrary library) {
        Machine original = library.require(base, "/base");
        return original.with(overrides)
                .withSources(sources)
                .named(name, 1, requireNonNullElse(description, "Based on " + original.reference() + "."));
    }
}
