package dev.dryrack.db.connection;

import com.zaxxer.hikari.HikariDataSource;
import java.time.Duration;
import java.util.Properties;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The ways to reach one database. The driver and the pool both quote the URL in errors, so the password travels apart. */
public final class Connections {
    /** A server that vanishes sends no reset. This is well above any statement's time, and any wait for a lock. */
    private static final Duration SILENCE = Duration.ofSeconds(40);

    private static final String SESSION_SETTINGS = """
            -- A process that freezes in the middle of a commit must not keep its locks.
            set idle_in_transaction_session_timeout = '15s';
            -- The queue is usually empty when it is analysed, and a scan planned then would be kept through a flood.
            set enable_seqscan = off;
            -- A scan that cannot be avoided now looks costly enough to compile, which takes longer than running it.
            set jit = off""";

    private final JdbcUrl address;

    public Connections(String url) {
        this.address = JdbcUrl.parse(url);
    }

    /** For short statements, each of which ends within a minute whatever becomes of the server. */
    public HikariDataSource pool(int size) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(address.withoutPassword());
        pool.setPassword(address.password());
        pool.setMaximumPoolSize(size);
        pool.setMinimumIdle(Math.min(2, size));
        pool.setConnectionTimeout(Duration.ofSeconds(4).toMillis());
        pool.setValidationTimeout(Duration.ofSeconds(2).toMillis());
        pool.setConnectionInitSql(SESSION_SETTINGS);
        pool.setDataSourceProperties(properties(SILENCE));
        // JSON columns are mapped as strings, which the server then casts.
        pool.addDataSourceProperty("stringtype", "unspecified");
        pool.addDataSourceProperty("reWriteBatchedInserts", "true");
        return pool;
    }

    /** For a connection that is held for good, and whose statements are short. */
    public DataSource unpooled() {
        return direct(SILENCE);
    }

    /** For migrations and backups, which take as long as they take. */
    public DataSource patient() {
        return direct(Duration.ZERO);
    }

    private DataSource direct(Duration silence) {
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
