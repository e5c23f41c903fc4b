package dev.dryrack.kind;

import java.util.Locale;

/** A number that points report, in a fixed unit. */
public record Metric(String name, String unit, Better better, String description) {

    public enum Better {
        LOWER,
        HIGHER;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Its name with its unit, for a column. */
    public String heading() {
        return unit.isEmpty() ? name : name + " (" + unit + ")";
    }

    public static Metric time(String name, String description) {
        return new Metric(name, "us", Better.LOWER, description);
    }

    public static Metric bandwidth(String name, String description) {
        return new Metric(name, "GB/s", Better.HIGHER, description);
    }

    public static Metric bytes(String name, String description) {
        return new Metric(name, "B", Better.LOWER, description);
    }
}
