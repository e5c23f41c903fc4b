package dev.dryrack.db.queue;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** PostgreSQL's LISTEN and NOTIFY. A signal can be lost with a connection, so whoever listens also polls. */
@Component
public class Signals implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Signals.class);
    private static final int POLL_MILLIS = 500;

    public enum Channel {
        TASK_ADDED,
        DEVICE_TASK_ADDED,
        /** With the job's id. */
        JOB_CHANGED
    }

    private final HikariDataSource pool;
    private final JdbcClient jdbc;
    private final Map<Channel, Consumer<String>> listeners = new ConcurrentHashMap<>();
    private volatile boolean running;

    Signals(HikariDataSource pool, JdbcClient jdbc) {
        this.pool = pool;
        this.jdbc = jdbc;
    }

    /** Signals every process when the caller's transaction commits. */
    public void send(Channel channel, String payload) {
        jdbc.sql("select pg_notify(?, ?)").params(channel.name(), payload).query(row -> {});
    }

    /** Adds a listener, which must be quick, before the application starts. */
    public void listen(Channel channel, Consumer<String> listener) {
        listeners.merge(channel, listener, Consumer::andThen);
    }

    @Override
    public void start() {
        running = true;
        Thread thread = new Thread(this::listenUntilStopped, "signals");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void stop() {
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    private void listenUntilStopped() {
        while (running) {
            try (Connection connection = connect()) {
                receive(connection);
            } catch (SQLException e) {
                LOG.debug("Not listening for signals: {}", e.getMessage());
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
            }
        }
    }

    /** A connection of its own, since it is held for good. */
    private Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(pool.getDataSourceProperties());
        if (pool.getPassword() != null) {
            properties.setProperty("password", pool.getPassword());
        }
        return DriverManager.getConnection(pool.getJdbcUrl(), properties);
    }

    private void receive(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (Channel channel : listeners.keySet()) {
                statement.execute("listen \"" + channel + "\"");
            }
        }
        PGConnection postgres = connection.unwrap(PGConnection.class);
        while (running) {
            for (PGNotification signal : postgres.getNotifications(POLL_MILLIS)) {
                requireNonNull(listeners.get(Channel.valueOf(signal.getName()))).accept(signal.getParameter());
            }
        }
    }
}
