package dev.dryrack.cli.print;

import dev.dryrack.units.Digits;

/** Values as tables show them. */
final class Cells {
    private Cells() {}

    /** To five digits. */
    static String number(double value) {
        return Digits.plain(value, 5);
    }
}
