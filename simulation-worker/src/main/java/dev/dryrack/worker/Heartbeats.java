package dev.dryrack.worker;

import com.zaxxer.hikari.HikariDataSource;
import dev.dryrack.db.connection.Connections;
import javax.sql.DataSource;
import org.springframework.stereotype.Component;

/**
 * The connections on which a worker claims tasks and shows that it lives. They are apart from those that its threads
 * store points on, since a busy worker would otherwise wait behind its own threads and be taken for dead.
 */
@Component
class Heartbeats implements AutoCloseable {
    /** For claims, for tasks' heartbeats, and for the worker's own. */
    private static final int CONNECTIONS = 3;

    private final HikariDataSource pool;

    Heartbeats(Connections connections) {
        // Heartbeats go one after another, and a task's row is locked while it commits. The rest must not wait for it.
        pool = connections.pool(CONNECTIONS, "lock_timeout = '250ms'");
    }

    DataSource source() {
        return pool;
    }

    @Override
    public void close() {
        pool.close();
    }
}
