package dev.dryrack.db.connection;

import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.function.Predicate;

/** Tells a database that is away from a fault in the code that called it. */
public final class Outages {
    /** SQLSTATE classes: a lost connection, too few resources, a shutdown, and a transaction timed out while idle. */
    private static final List<String> STATES = List.of("08", "53", "57P", "25P03");

    private Outages() {}

    public static boolean isOutage(Throwable failure) {
        return hasCause(failure, Outages::meansOutage);
    }

    public static boolean isDiskFull(Throwable failure) {
        return hasCause(failure, sql -> "53100".equals(sql.getSQLState()));
    }

    /** Whether the pool had no connection to give, so that the statement never reached the server. */
    public static boolean isNoConnection(Throwable failure) {
        return hasCause(failure, SQLTransientConnectionException.class::isInstance);
    }

    private static boolean hasCause(Throwable failure, Predicate<SQLException> test) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql && test.test(sql)) {
                return true;
            }
        }
        return false;
    }

    private static boolean meansOutage(SQLException failure) {
        String state = failure.getSQLState();
        // The pool reports a connection that it has evicted, and a wait for one that timed out, with no state.
        return state == null
                || failure instanceof SQLTransientConnectionException
                || STATES.stream().anyMatch(state::startsWith);
    }
}
