package dev.dryrack.analysis.compare;

import dev.dryrack.schema.Names;

/** How a job stands against the reference. Of several, the first in this order decides. */
public enum Standing {
    INCOMPARABLE,
    WORSE,
    BETTER,
    SAME;

    @Override
    public String toString() {
        return Names.of(this);
    }
}
