package dev.dryrack.db.queue;

import dev.dryrack.db.connection.Connections;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.stereotype.Component;

/** Gives the real nodes to one launch at a time, whichever worker starts it. A worker that dies loses the lock. */
@Component
public class ClusterLock {
    private static final String TRY = "select pg_try_advisory_xact_lock(hashtext('dryrack cluster'))";
    private static final Duration PAUSE = Duration.ofMillis(100);

    private final Connections connections;

    ClusterLock(Connections connections) {
        this.connections = connections;
    }

    /** @param checkpoint called while it waits; it may throw to give up */
    public <T> T holding(Runnable checkpoint, Supplier<T> work) {
        try (Connection session =
                        connections.session().orElseGet(connections::patient).getConnection();
                Statement statement = session.createStatement()) {
            // The lock is a transaction's, so that it holds behind a pooler too. Closing the connection ends both.
            session.setAutoCommit(false);
            statement.execute("set local idle_in_transaction_session_timeout = 0");
            while (!acquired(statement)) {
                checkpoint.run();
                LockSupport.parkNanos(PAUSE.toNanos());
            }
            return work.get();
        } catch (SQLException e) {
            throw new DataAccessResourceFailureException("could not lock the cluster", e);
        }
    }

    private static boolean acquired(Statement statement) throws SQLException {
        try (ResultSet row = statement.executeQuery(TRY)) {
            return row.next() && row.getBoolean(1);
        }
    }
}
