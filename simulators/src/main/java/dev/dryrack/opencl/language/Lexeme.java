package dev.dryrack.opencl.language;

import dev.dryrack.opencl.ir.SourcePosition;
import dev.dryrack.schema.InvalidInputException;
import java.util.Locale;
import java.util.Set;

/**
 * A token of OpenCL C.
 *
 * @param startsLine whether it is the first of a line that does not continue another
 * @param spaced whether white space comes before it
 * @param hidden the macros that it came from, which it may not expand again
 */
record Lexeme(Kind kind, String text, SourcePosition position, boolean startsLine, boolean spaced, Set<String> hidden) {
    enum Kind {
        NAME,
        NUMBER,
        CHARACTER,
        STRING,
        PUNCTUATOR,
        /** {@code #pragma unroll}, which is followed by its count in brackets. */
        UNROLL,
        /** A character that is no part of the language. It is an error unless the preprocessor drops it. */
        STRAY,
        END
    }

    static Lexeme of(Kind kind, String text, SourcePosition position) {
        return new Lexeme(kind, text, position, false, true, Set.of());
    }

    boolean is(String spelling) {
        return text.equals(spelling);
    }

    InvalidInputException error(String what) {
        return position.error(what);
    }

    /** As a message shows it. */
    @Override
    public String toString() {
        if (kind == Kind.END) {
            return "the end";
        }
        int first = text.codePointAt(0);
        if (kind == Kind.STRAY && (first < '!' || first > '~')) {
            return String.format(Locale.ROOT, "the character U+%04X", first);
        }
        return kind == Kind.STRING
                ? "a string"
                : "'" + (text.length() > 40 ? text.substring(0, 40) + "..." : text) + "'";
    }
}
