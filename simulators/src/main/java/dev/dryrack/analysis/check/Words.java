package dev.dryrack.analysis.check;

import static java.util.stream.Collectors.joining;

import dev.dryrack.kind.Metric;
import dev.dryrack.schema.Json;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Digits;
import dev.dryrack.units.Time;
import tools.jackson.databind.node.ObjectNode;

/** Figures as the explanations give them. */
public final class Words {
    private Words() {}

    /** For example "12% slower", or "3.4 times faster". */
    public static String pace(double slowdown) {
        double factor = Math.max(slowdown, 1 / slowdown);
        if (factor >= 2) {
            return number(factor) + (slowdown > 1 ? " times slower" : " times faster");
        }
        return (factor < 1.01 ? "under 1%" : Digits.percent(factor - 1)) + (slowdown > 1 ? " slower" : " faster");
    }

    static String band(double factor) {
        return factor >= 2 ? "a factor of " + number(factor) : Digits.percent(factor - 1);
    }

    /** To three digits, or to the unit where that has more. */
    static String number(double value) {
        return value >= 1000 ? Long.toString(Math.round(value)) : Digits.plain(value, 3);
    }

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    static String quantity(double value, Metric metric) {
        return metric.unit().equals("us")
                ? new Time(Digits.round(value, 3)).toString()
                : (number(value) + " " + metric.unit()).strip();
    }

    /** What tells a point from the others of its job. */
    static String place(Reading reading) {
        ObjectNode params = reading.sample().params();
        if (params.size() <= 1
                && reading.bytes() > 0
                && (params.isEmpty() || params.has("spec.bytes") || params.has("spec.totalBytes"))) {
            return new ByteSize(reading.bytes()).toString();
        }
        return params.isEmpty()
                ? "its only point"
                : params.propertyStream()
                        .map(param -> param.getKey().replace("spec.", "") + " " + Json.plain(param.getValue()))
                        .collect(joining(", "));
    }
}
