package dev.dryrack.db.queue;

import static java.util.Objects.requireNonNull;

import dev.dryrack.db.connection.Connections;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import javax.sql.DataSource;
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
    private static final int PING_SECONDS = 5;

    public enum Channel {
        /** With the hardware that the task needs. */
        TASK_ADDED,

        /** With the job's id. */
        JOB_CHANGED
    }

    private final Optional<DataSource> session;
    private final JdbcClient jdbc;
    private final Map<String, Consumer<String>> listeners = new ConcurrentHashMap<>();
    private volatile boolean running;

    Signals(Connections connections, JdbcClient jdbc) {
        this.session = connections.session();
        this.jdbc = jdbc;
    }

    /** Signals every process when the caller's transaction commits. */
    public void send(Channel channel, String payload) {
        jdbc.sql("select pg_notify(?, ?)").params(channel.name(), payload).query(row -> {});
    }

    /** Tells one live worker of a task, and one with a thread free if there is any. The others would only find it gone. */
    void sendToOneWorker(String hardware) {
        // With the hardware in its where clause, PostgreSQL would take that index and read the whole queue. Counting
        // still reads the tasks that ended since the last vacuum, so it is skipped where there is no choice to make.
        jdbc.sql("""
                with live as (select id, threads from workers where %s)
                select pg_notify(:channel || ' ' || id, :hardware) from (
                    select id from live left join (
                        select split_part(picked_by, '/', 1) as worker, count(*) filter (where hardware = :hardware) as running
                        from tasks where picked and (select count(*) from live) > 1 group by 1) busy on worker = id::text
                    order by threads > coalesce(running, 0) desc, random() limit 1) chosen""".formatted(WorkerRegistry.LIVE))
                .param("channel", Channel.TASK_ADDED.name())
                .param("hardware", hardware)
                .query(row -> {});
    }

    /** Adds a listener, which must be quick, before the application starts. */
    public void listen(Channel channel, Consumer<String> listener) {
        listeners.merge(channel.name(), listener, Consumer::andThen);
    }

    /** The same, for the tasks of which one worker is told, and those of which all are. */
    public void listenForTasks(UUID worker, Consumer<String> listener) {
        listen(Channel.TASK_ADDED, listener);
        listeners.put(Channel.TASK_ADDED + " " + worker, listener);
    }

    @Override
    public void start() {
        running = true;
        if (session.isEmpty()) {
            LOG.warn(
                    "The database is behind a pooler, so new work is noticed only once a second. Set DRYRACK_DIRECT_DATABASE to mend that.");
            return;
        }
        Thread thread = new Thread(() -> listenUntilStopped(session.orElseThrow()), "signals");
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

    private void listenUntilStopped(DataSource source) {
        while (running) {
            try (Connection connection = source.getConnection()) {
                receive(connection);
            } catch (SQLException e) {
                LOG.debug("Not listening for signals: {}", e.getMessage());
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
            }
        }
    }

    private void receive(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String channel : listeners.keySet()) {
                statement.execute("listen \"" + channel + "\"");
            }
        }
        PGConnection postgres = connection.unwrap(PGConnection.class);
        long pinged = System.nanoTime();
        while (running) {
            // A server that has vanished is as silent as one with nothing to say.
            if (System.nanoTime() - pinged > TimeUnit.SECONDS.toNanos(PING_SECONDS)) {
                if (!connection.isValid(PING_SECONDS)) {
                    return;
                }
                pinged = System.nanoTime();
            }
            for (PGNotification signal : postgres.getNotifications(POLL_MILLIS)) {
                requireNonNull(listeners.get(signal.getName())).accept(signal.getParameter());
            }
        }
    }
}
