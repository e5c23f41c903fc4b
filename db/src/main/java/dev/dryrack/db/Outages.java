package dev.dryrack.db;

import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;

/** Tells a database that is away from a fault in the code that called it. */
public final class Outages {
    /** SQLSTATE classes: a lost connection, too few resources, a shutdown, and a transaction timed out while idle. */
    private static final List<String> STATES = List.of("08", "53", "57P", "25P03");

    private Outages() {}

    public static boolean isOutage(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql && isOutage(sql)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isOutage(SQLException failure) {
        String state = failure.getSQLState();
        // The pool reports a connection that it has evicted, and a wait for one that timed out, with no state.
        return state == null
                || failure instanceof SQLTransientConnectionException
                || STATES.stream().anyMatch(state::startsWith);
    }
}
