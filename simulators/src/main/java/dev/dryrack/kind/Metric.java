package dev.dryrack.kind;

import dev.dryrack.schema.Names;
import dev.dryrack.units.Digits;
import java.util.Locale;

/** A number that points report, in a fixed unit. */
public record Metric(String name, String unit, Better better, String description) {

    public enum Better {
        LOWER,
        HIGHER;

        @Override
        public String toString() {
            return Names.of(this);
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

    /** A value for a sentence: to four digits, in the unit that suits it. */
    public String format(double value) {
        if (unit.equals("us") && value >= 1000) {
            return value < 1e6 ? digits(value / 1e3) + " ms" : digits(value / 1e6) + " s";
        }
        return (digits(value) + " " + unit).strip();
    }

    /** Four digits, or a large number whole. */
    public static String digits(double value) {
        return Math.abs(value) >= 1000 || !Double.isFinite(value)
                ? String.format(Locale.ROOT, "%,.0f", value)
                : Digits.plain(value, 4);
    }
}
