package dev.dryrack.units;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** A whole number of bytes. */
public record ByteSize(long bytes) {
    /** A pebibyte: room for any real size, and for thousands of them to add up in a {@code long}. */
    private static final long MAX = 1L << 50;

    public static ByteSize parse(String text) {
        BigDecimal bytes = Dimension.SIZE.require(text);
        if (bytes.signum() < 0
                || bytes.compareTo(BigDecimal.valueOf(MAX)) > 0
                || bytes.stripTrailingZeros().scale() > 0) {
            throw new IllegalArgumentException("expected a whole number of bytes, from 0 to 1 PiB");
        }
        return new ByteSize(bytes.longValue());
    }

    /** For people to read, to four digits. */
    @Override
    public String toString() {
        int power = bytes < 1024 ? 0 : Math.min(5, (63 - Long.numberOfLeadingZeros(bytes)) / 10);
        BigDecimal number =
                BigDecimal.valueOf(bytes).divide(BigDecimal.valueOf(1L << (10 * power)), new MathContext(4));
        return number.stripTrailingZeros().toPlainString() + " "
                + List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB").get(power);
    }
}
