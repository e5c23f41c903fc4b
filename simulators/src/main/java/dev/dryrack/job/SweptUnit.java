package dev.dryrack.job;

import dev.dryrack.schema.Json;
import dev.dryrack.units.Dimension;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The one unit in which a swept rate, time or clock becomes a plain number, whatever units it was written in. */
public record SweptUnit(Dimension dimension, String symbol) {
    private static final List<SweptUnit> ALL = List.of(
            new SweptUnit(Dimension.BANDWIDTH, "GB/s"),
            new SweptUnit(Dimension.TIME, "us"),
            new SweptUnit(Dimension.FREQUENCY, "MHz"));

    /** Empty for a size, a number or a name. */
    public static Optional<SweptUnit> of(JsonNode sample) {
        return ALL.stream().filter(unit -> unit.count(sample).isPresent()).findFirst();
    }

    /** In its dimension's base unit. */
    public BigDecimal size() {
        return dimension.parse("1 " + symbol).orElseThrow();
    }

    /** How many of it a value is. */
    Optional<BigDecimal> count(JsonNode value) {
        return dimension.parse(Json.plain(value)).map(amount -> amount.divide(size(), MathContext.DECIMAL64));
    }
}
