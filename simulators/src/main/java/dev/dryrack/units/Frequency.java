package dev.dryrack.units;

import java.math.BigDecimal;

/** A clock, or any other number of events a second. */
public record Frequency(double hertz) {
    public static Frequency parse(String text) {
        double hertz = Dimension.FREQUENCY.require(text).doubleValue();
        if (hertz < 1 || hertz > 1e15) {
            throw new IllegalArgumentException("expected a clock from 1 Hz to 1000000 GHz");
        }
        return new Frequency(hertz);
    }

    /** Which is also cycles a microsecond. */
    public double megahertz() {
        return hertz / 1e6;
    }

    @Override
    public String toString() {
        return Dimension.FREQUENCY.format(BigDecimal.valueOf(hertz), "MHz", "Hz");
    }
}
