package dev.dryrack.units;

import java.math.BigDecimal;

/** A rate in one direction. */
public record Bandwidth(double bytesPerSecond) {
    public static Bandwidth parse(String text) {
        double bytesPerSecond = Dimension.BANDWIDTH.require(text).doubleValue();
        if (bytesPerSecond < 1 || bytesPerSecond > 1e21) {
            throw new IllegalArgumentException("expected a rate from 1 B/s to 1000000 PB/s");
        }
        return new Bandwidth(bytesPerSecond);
    }

    public double bytesPerMicrosecond() {
        return bytesPerSecond / 1e6;
    }

    public double gigabytesPerSecond() {
        return bytesPerSecond / 1e9;
    }

    @Override
    public String toString() {
        return Dimension.BANDWIDTH.format(BigDecimal.valueOf(bytesPerSecond), "GB/s", "MB/s", "B/s");
    }
}
