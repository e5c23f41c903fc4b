package dev.dryrack.units;

import java.math.BigDecimal;
import java.math.MathContext;

/** Figures cut to the digits that they deserve. */
public final class Digits {
    private Digits() {}

    /** To so many significant digits. */
    public static double round(double value, int digits) {
        return new BigDecimal(value, new MathContext(digits)).doubleValue();
    }

    /** The same as text, with no exponent and no trailing zeros. */
    public static String plain(double value, int digits) {
        return new BigDecimal(value, new MathContext(digits))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** To the whole percent. */
    public static String percent(double share) {
        return Math.round(100 * share) + "%";
    }
}
