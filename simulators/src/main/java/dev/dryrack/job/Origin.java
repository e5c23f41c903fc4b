package dev.dryrack.job;

import dev.dryrack.schema.Names;

/** Where a job's numbers come from. */
public enum Origin {
    SIMULATED,
    /** Run on a worker's own device. */
    MEASURED,
    /** Read from a tool's log. */
    IMPORTED;

    @Override
    public String toString() {
        return Names.of(this);
    }
}
