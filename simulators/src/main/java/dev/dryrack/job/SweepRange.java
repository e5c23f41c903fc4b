package dev.dryrack.job;

import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.units.Dimension;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** The values from one number or quantity to another, by a factor or by a step. */
record SweepRange(
        @Doc("It is the first value.") JsonNode from,
        @Doc("It is the last value, if it is hit.") JsonNode to,
        @Nullable JsonNode factor,
        @Nullable JsonNode step) {

    private static final MathContext PRECISION = new MathContext(24);

    /**
     * The values, made as they are asked for.
     *
     * @throws InvalidInputException with a pointer relative to the range
     */
    List<JsonNode> values(int maxValues) {
        Dimension dimension = Arrays.stream(Dimension.values())
                .filter(candidate -> candidate.parse(Json.plain(from)).isPresent())
                .findFirst()
                .orElseThrow(
                        () -> new InvalidInputException("/from", "expected a number, or a quantity with its unit"));
        BigDecimal first = amount(dimension, from, "/from");
        BigDecimal last = amount(dimension, to, "/to");
        if (last.compareTo(first) < 0) {
            throw new InvalidInputException("/to", "expected no less than from");
        }
        double count;
        IntFunction<BigDecimal> nth;
        if (step != null && factor == null) {
            BigDecimal stride = amount(dimension, step, "/step");
            if (stride.signum() <= 0) {
                throw new InvalidInputException("/step", "expected a step above 0");
            }
            count = last.subtract(first).divide(stride, 0, RoundingMode.FLOOR).doubleValue() + 1;
            nth = n -> first.add(stride.multiply(BigDecimal.valueOf(n)));
        } else if (factor != null && step == null) {
            double ratio = factor.isNumber() ? factor.numberValue().doubleValue() : Double.NaN;
            if (!(ratio > 1 && Double.isFinite(ratio))) {
                throw new InvalidInputException("/factor", "expected a number above 1");
            }
            if (first.signum() <= 0) {
                throw new InvalidInputException("/from", "expected a value above 0, since a factor never moves 0");
            }
            double span = last.divide(first, PRECISION).doubleValue();
            count = Math.floor(Math.log(span * (1 + 1e-14)) / Math.log(ratio)) + 1;
            BigDecimal exact = BigDecimal.valueOf(ratio);
            // Counts and sizes stay whole under a factor such as 1.5.
            boolean whole =
                    dimension == Dimension.SIZE && isWhole(first) && isWhole(last) && !from.isFloatingPointNumber();
            nth = n -> {
                BigDecimal value = first.multiply(exact.pow(n, PRECISION), PRECISION);
                return whole ? value.setScale(0, RoundingMode.HALF_UP) : value;
            };
        } else {
            throw new InvalidInputException("", "expected either a factor or a step");
        }
        if (count > maxValues) {
            throw new InvalidInputException(
                    "",
                    String.format(
                            Locale.ROOT,
                            "this range has %,.0f values, and a job may have %,d points",
                            count,
                            maxValues));
        }
        return lazily((int) count, n -> node(dimension, nth.apply(n)));
    }

    private JsonNode node(Dimension dimension, BigDecimal value) {
        if (dimension != Dimension.SIZE) {
            return JsonNodeFactory.instance.stringNode(dimension.formatLike(value, Json.plain(from)));
        }
        return isWhole(value) && value.abs().doubleValue() < 0x1p62
                ? Json.number(value.longValue())
                : JsonNodeFactory.instance.numberNode(value.doubleValue());
    }

    private static BigDecimal amount(Dimension dimension, JsonNode json, String pointer) {
        return dimension
                .parse(Json.plain(json))
                .orElseThrow(() ->
                        new InvalidInputException(pointer, "expected, to go with from, " + dimension.expectation()));
    }

    private static boolean isWhole(BigDecimal value) {
        return value.stripTrailingZeros().scale() <= 0;
    }

    private static List<JsonNode> lazily(int size, IntFunction<JsonNode> nth) {
        return new AbstractList<>() {
            @Override
            public JsonNode get(int index) {
                return nth.apply(index);
            }

            @Override
            public int size() {
                return size;
            }
        };
    }
}
