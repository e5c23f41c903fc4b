package dev.dryrack.units;

import java.math.BigDecimal;

/** A span of simulated time. */
public record Time(double microseconds) {
    public static Time parse(String text) {
        double microseconds = Dimension.TIME.require(text).doubleValue();
        if (microseconds < 0 || microseconds > 1e12) {
            throw new IllegalArgumentException("expected a time from 0 s to 1000000 s");
        }
        return new Time(microseconds);
    }

    @Override
    public String toString() {
        return Dimension.TIME.format(BigDecimal.valueOf(microseconds), "s", "ms", "us");
    }
}
