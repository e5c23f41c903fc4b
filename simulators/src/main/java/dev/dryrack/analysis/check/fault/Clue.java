package dev.dryrack.analysis.check.fault;

import org.jspecify.annotations.Nullable;

/**
 * What a log says of a fault.
 *
 * @param quote the line that speaks for it
 */
public record Clue(Bearing bearing, @Nullable String quote) {
    public enum Bearing {
        SHOWS,
        /** The line is a setting that often goes with the fault, and proves nothing. */
        HINTS,
        NONE,
        RULES_OUT
    }

    static final Clue NONE = new Clue(Bearing.NONE, null);
    static final Clue RULED_OUT = new Clue(Bearing.RULES_OUT, null);

    /** This, unless it says nothing. */
    Clue or(Clue other) {
        return bearing == Bearing.NONE ? other : this;
    }
}
