package dev.dryrack.job;

import dev.dryrack.schema.Doc;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

@Doc("Limits on a metric. Times and rates take a unit.")
public record Requirement(
        @Doc("The least that will do.") @Nullable JsonNode min,
        @Doc("The most that will do.") @Nullable JsonNode max) {}
