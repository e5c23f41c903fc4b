package dev.dryrack.machine;

import dev.dryrack.schema.Doc;

/** How a machine's value is known. It covers the value at its pointer and all below it. */
public record Source(
        @Doc("How the value is known.") Known known,
        @Doc("Where it comes from, or why it is assumed.") String source) {

    public enum Known {
        DATASHEET,
        MEASURED,
        FITTED,
        ASSUMED
    }
}
