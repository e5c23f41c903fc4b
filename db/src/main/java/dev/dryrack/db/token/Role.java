package dev.dryrack.db.token;

import java.util.Locale;

/** What a token may do. Each role may do all that the one before it may. */
public enum Role {
    /** Reads everything. */
    READER,
    /** Also submits jobs and saves machines and baselines, and changes its owner's own. */
    USER,
    /** Also changes anyone's, raises priorities, and manages tokens. */
    ADMIN;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
