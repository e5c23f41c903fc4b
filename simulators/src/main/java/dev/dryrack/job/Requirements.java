package dev.dryrack.job;

import dev.dryrack.kind.Metric;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Violation;
import dev.dryrack.units.Digits;
import dev.dryrack.units.Dimension;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A job's {@code require}, in the metrics' own units. */
final class Requirements {
    private record Limit(Metric metric, double min, double max) {
        boolean admits(double low, double high) {
            return high >= min && low <= max;
        }

        /** The factor by which a value misses it: 1 for one that does not. */
        double shortfall(@Nullable Double value) {
            if (value == null) {
                return Double.POSITIVE_INFINITY;
            }
            return value > max ? Math.abs(value / max) : value < min ? Math.abs(min / value) : 1;
        }

        double slack(double error) {
            return Decider.isExact(metric) ? 1 : error;
        }
    }

    private final List<Limit> limits = new ArrayList<>();

    Requirements(Map<String, Requirement> required, List<Metric> metrics) {
        required.forEach((name, requirement) -> {
            String pointer = Violation.child("/require", name);
            Metric metric = metrics.stream()
                    .filter(candidate -> candidate.name().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new InvalidInputException(
                            pointer,
                            Names.unknown(
                                    "metric",
                                    name,
                                    metrics.stream().map(Metric::name).toList())));
            JsonNode min = requirement.min();
            JsonNode max = requirement.max();
            if (min == null && max == null) {
                throw new InvalidInputException(pointer, "expected min, max or both");
            }
            Limit limit = new Limit(
                    metric,
                    min == null ? Double.NEGATIVE_INFINITY : amount(metric, min, pointer + "/min"),
                    max == null ? Double.POSITIVE_INFINITY : amount(metric, max, pointer + "/max"));
            if (limit.min() > limit.max()) {
                throw new InvalidInputException(pointer, "min is above max, so nothing could meet it");
            }
            limits.add(limit);
        });
    }

    /** A sentence for each limit that is missed. A point without the metric misses it. */
    List<String> missedBy(Map<String, Double> metrics) {
        List<String> missed = new ArrayList<>();
        for (Limit limit : limits) {
            String name = limit.metric().name();
            Double value = metrics.get(name);
            if (value == null) {
                missed.add("requirement not met: there is no " + name);
            } else if (value > limit.max() || value < limit.min()) {
                boolean over = value > limit.max();
                missed.add("requirement not met: %s is %s, %s %s"
                        .formatted(
                                name,
                                shown(value, limit.metric()),
                                over ? "above" : "below",
                                shown(over ? limit.max() : limit.min(), limit.metric())));
            }
        }
        return missed;
    }

    boolean areMetBy(Map<String, Double> metrics) {
        return couldBeMetBy(metrics, 1);
    }

    /** @param error the factor, either way, by which a modelled metric may be off */
    boolean couldBeMetBy(Map<String, Double> metrics, double error) {
        return limits.stream().allMatch(limit -> {
            Double value = metrics.get(limit.metric().name());
            return value != null && limit.admits(value / limit.slack(error), value * limit.slack(error));
        });
    }

    boolean areSurelyMetBy(Map<String, Double> metrics, double error) {
        return limits.stream().allMatch(limit -> {
            Double value = metrics.get(limit.metric().name());
            return value != null && limit.admits(value * limit.slack(error), value / limit.slack(error));
        });
    }

    /** The largest factor by which a limit is missed. */
    double shortfallOf(Map<String, Double> metrics) {
        return limits.stream()
                .mapToDouble(limit -> limit.shortfall(metrics.get(limit.metric().name())))
                .max()
                .orElse(1);
    }

    /** For each limit that is missed, words such as {@code time is 2.3 s, against at most 2 s}. */
    List<String> gapsOf(Map<String, Double> metrics) {
        List<String> gaps = new ArrayList<>();
        for (Limit limit : limits) {
            Metric metric = limit.metric();
            Double value = metrics.get(metric.name());
            if (value == null) {
                gaps.add("there is no " + metric.name());
            } else if (!limit.admits(value, value)) {
                gaps.add(metric.name() + " is " + metric.format(value) + ", against "
                        + (value > limit.max()
                                ? "at most " + metric.format(limit.max())
                                : "at least " + metric.format(limit.min())));
            }
        }
        return gaps;
    }

    private static double amount(Metric metric, JsonNode json, String pointer) {
        String text = Json.plain(json);
        return switch (metric.unit()) {
            case "us" -> quantity(Dimension.TIME, text, pointer);
            case "GB/s" -> quantity(Dimension.BANDWIDTH, text, pointer) / 1e9;
            case "B" -> quantity(Dimension.SIZE, text, pointer);
            // A size without a unit is a bare number, which is what the other metrics take.
            default ->
                Dimension.SIZE
                        .parse(text.replace(metric.unit(), ""))
                        .filter(number -> !text.endsWith("B"))
                        .orElseThrow(() -> new InvalidInputException(pointer, "expected a number, in " + metric.unit()))
                        .doubleValue();
        };
    }

    private static double quantity(Dimension dimension, String text, String pointer) {
        return dimension
                .parse(text)
                .orElseThrow(() -> new InvalidInputException(pointer, "expected " + dimension.expectation()))
                .doubleValue();
    }

    private static String shown(double value, Metric metric) {
        return (Digits.plain(value, 6) + " " + metric.unit()).strip();
    }
}
