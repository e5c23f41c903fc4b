package dev.dryrack.worker;

import com.zaxxer.hikari.HikariDataSource;
import dev.dryrack.db.connection.Connections;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.stereotype.Component;

/**
 * The connections on which a worker claims tasks and shows that it lives. They are apart from those that its threads
 * store points on, since a busy worker would otherwise wait behind its own threads and be taken for dead.
 */
@Component
class Heartbeats implements AutoCloseable {
    /** For claims, for tasks' heartbeats, and for the worker's own. */
    private static final int CONNECTIONS = 3;

    /** Heartbeats go one after another, and a task's row is locked while it commits. The rest must not wait for it. */
    private static final String LOCK_TIMEOUT = "lock_timeout = '250ms'";

    private final HikariDataSource pool;
    private final Optional<String> preamble;

    Heartbeats(Connections connections) {
        pool = connections.pool(CONNECTIONS, LOCK_TIMEOUT);
        preamble = connections.transactionPreamble(LOCK_TIMEOUT);
    }

    DataSource source() {
        return pool;
    }

    /** Behind a pooler its connections come with a transaction begun, which holds the timeout. db-scheduler commits it. */
    DataSource forScheduler() {
        return preamble.map(this::beginningWith).orElse(pool);
    }

    private DataSource beginningWith(String sql) {
        return new DelegatingDataSource(pool) {
            @Override
            public Connection getConnection() throws SQLException {
                Connection connection = super.getConnection();
                try (Statement statement = connection.createStatement()) {
                    connection.setAutoCommit(false);
                    statement.execute(sql);
                    return connection;
                } catch (SQLException e) {
                    connection.close();
                    throw e;
                }
            }
        };
    }

    @Override
    public void close() {
        pool.close();
    }
}
