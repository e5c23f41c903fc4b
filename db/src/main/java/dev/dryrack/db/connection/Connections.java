package dev.dryrack.db.connection;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/**
 * The ways to reach one database. The driver and the pool both quote the URL in errors, so the password travels apart.
 *
 * <p>A pooler such as PgBouncer lends a server's session for one transaction at a time. Behind one, nothing is left in a
 * session: no setting, prepared statement, lock or LISTEN.
 */
public final class Connections {
    /** A server that vanishes sends no reset. This is well above any statement's time, and any wait for a lock. */
    private static final Duration SILENCE = Duration.ofSeconds(40);

    /** A process that freezes in the middle of a commit must not keep its locks. */
    private static final String IDLE_LIMIT = "idle_in_transaction_session_timeout = '15s'";

    private static final List<String> SESSION_SETTINGS = List.of(
            IDLE_LIMIT,
            // The queue is usually empty when it is analysed, and a scan planned then would be kept through a flood.
            "enable_seqscan = off",
            // A scan that cannot be avoided now looks costly enough to compile, which takes longer than running it.
            "jit = off");

    private final JdbcUrl address;
    private final boolean pooled;

    /** Where a connection is a session of its own. */
    private final Optional<JdbcUrl> server;

    public Connections(String url) {
        this(url, "");
    }

    /** @param directUrl past the pooler, if the first leads to one; or empty */
    public Connections(String url, String directUrl) {
        address = JdbcUrl.parse(url);
        pooled = isPooler(address);
        server = directUrl.isBlank()
                ? Optional.of(address).filter(unused -> !pooled)
                : Optional.of(JdbcUrl.parse(directUrl));
    }

    /** A pooler greets its client before it has a server for it, and so has to make up the server's process id. */
    private static boolean isPooler(JdbcUrl address) {
        return requireNonNull(new JdbcTemplate(direct(address, SILENCE)).execute((Connection connection) -> {
            try (Statement statement = connection.createStatement();
                    ResultSet process = statement.executeQuery("select pg_backend_pid()")) {
                return process.next()
                        && process.getInt(1)
                                != connection.unwrap(PGConnection.class).getBackendPID();
            }
        }));
    }

    public boolean pooled() {
        return pooled;
    }

    /**
     * For short statements, each of which ends within a minute whatever becomes of the server.
     *
     * @param settings further ones, as name = value, which are left out behind a pooler
     */
    public HikariDataSource pool(int size, String... settings) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(address.withoutPassword());
        pool.setPassword(address.password());
        pool.setMaximumPoolSize(size);
        pool.setMinimumIdle(Math.min(2, size));
        pool.setConnectionTimeout(Duration.ofSeconds(4).toMillis());
        pool.setValidationTimeout(Duration.ofSeconds(2).toMillis());
        pool.setDataSourceProperties(properties(SILENCE));
        if (pooled) {
            pool.addDataSourceProperty("prepareThreshold", "0");
        } else {
            pool.setConnectionInitSql(Stream.concat(SESSION_SETTINGS.stream(), Stream.of(settings))
                    .collect(joining("; set ", "set ", "")));
        }
        // JSON columns are mapped as strings, which the server then casts.
        pool.addDataSourceProperty("stringtype", "unspecified");
        pool.addDataSourceProperty("reWriteBatchedInserts", "true");
        return pool;
    }

    /** What each transaction has to begin with, where its session cannot hold a setting. */
    public Optional<String> transactionPreamble(String... settings) {
        return pooled
                ? Optional.of(Stream.concat(Stream.of(IDLE_LIMIT), Stream.of(settings))
                        .collect(joining("; set local ", "set local ", "")))
                : Optional.empty();
    }

    /** For a session that is held for good, and whose statements are short. Empty if there is no way past a pooler. */
    public Optional<DataSource> session() {
        return server.map(url -> direct(url, SILENCE));
    }

    /** For migrations and backups, which take as long as they take. */
    public DataSource patient() {
        DriverManagerDataSource source = direct(server.orElse(address), Duration.ZERO);
        if (server.isEmpty()) {
            requireNonNull(source.getConnectionProperties()).setProperty("prepareThreshold", "0");
        }
        return source;
    }

    private static DriverManagerDataSource direct(JdbcUrl address, Duration silence) {
        var source = new DriverManagerDataSource(address.withoutPassword(), properties(silence));
        source.setPassword(address.password());
        return source;
    }

    /** The URL's own parameters override these. */
    private static Properties properties(Duration silence) {
        Properties properties = new Properties();
        properties.setProperty("ApplicationName", "dryrack");
        properties.setProperty("tcpKeepAlive", "true");
        properties.setProperty("connectTimeout", "5");
        properties.setProperty("loginTimeout", "10");
        properties.setProperty("socketTimeout", Long.toString(silence.toSeconds()));
        return properties;
    }
}
