package dev.dryrack.cluster.fabric;

import java.math.BigDecimal;
import java.math.MathContext;

/**
 * Something that transfers share, as an explanation names it.
 *
 * @param rate bytes of data a microsecond
 * @param pointer the machine's value that sets the rate
 */
public record Link(String name, double rate, String pointer) {
    /** For a bottleneck: "gpu0 to switch0 (26.5 GB/s)". */
    @Override
    public String toString() {
        return name + " (" + new BigDecimal(rate / 1e3, new MathContext(3)).toPlainString() + " GB/s)";
    }
}
