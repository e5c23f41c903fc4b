package dev.dryrack.api.example;

import dev.dryrack.schema.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record ExampleList(
        List<Example> items,
        @Doc("Always null: there is one page.") @Nullable String next) {}
