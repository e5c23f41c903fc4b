package dev.dryrack.cli.print;

import java.math.BigDecimal;
import java.math.MathContext;

/** Values as tables show them. */
final class Cells {
    private Cells() {}

    /** To five digits. */
    static String number(double value) {
        return new BigDecimal(value, new MathContext(5)).stripTrailingZeros().toPlainString();
    }
}
