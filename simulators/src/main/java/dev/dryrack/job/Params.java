package dev.dryrack.job;

import static java.util.stream.Collectors.joining;

import dev.dryrack.schema.Json;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Dimension;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A point's swept values, as numbers and as words. */
public final class Params {
    private Params() {}

    /** A number, or a quantity in its dimension's base unit. */
    public static Optional<Double> amount(JsonNode value) {
        return value.isNumber()
                ? Optional.of(value.asDouble())
                : Stream.of(Dimension.values())
                        .flatMap(dimension -> dimension.parse(Json.plain(value)).stream())
                        .findFirst()
                        .map(BigDecimal::doubleValue);
    }

    /** For example: {@code algorithm = ring, bytes = 64 KiB}. */
    public static String describe(ObjectNode params) {
        return params.propertyStream()
                .map(param -> heading(param.getKey()) + " = " + cell(param.getKey(), param.getValue()))
                .collect(joining(", "));
    }

    public static String heading(String path) {
        return path.replaceFirst("^(spec|overrides)\\.", "");
    }

    public static boolean isSize(String path) {
        return path.toLowerCase(Locale.ROOT).endsWith("bytes");
    }

    public static String cell(String path, JsonNode value) {
        if (!value.isIntegralNumber() || !isSize(path)) {
            return value.isMissingNode() ? "" : Json.plain(value);
        }
        // A rounded size could make two rows look alike, so a larger unit is taken only where it is exact.
        long bytes = value.asLong();
        boolean whole = Long.numberOfTrailingZeros(bytes) / 10 == (63 - Long.numberOfLeadingZeros(bytes)) / 10;
        return whole ? new ByteSize(bytes).toString() : bytes + " B";
    }
}
