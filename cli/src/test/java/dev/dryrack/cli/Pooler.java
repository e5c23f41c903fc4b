package dev.dryrack.cli;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.postgresql.Driver;

/** PgBouncer in transaction mode. A test that asks for one is skipped on a machine that has none. */
record Pooler(Process process, String url) implements AutoCloseable {
    static final int SERVERS = 4;

    private static final Path PGBOUNCER = Path.of("/usr/sbin/pgbouncer");

    static Pooler before(String database, Path folder) throws IOException {
        assumeTrue(Files.isExecutable(PGBOUNCER));
        int port;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Properties server = Driver.parseURL(database, null);
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                pooled = host=%s port=%s dbname=%s user=%s password=%s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = any
                pool_mode = transaction
                default_pool_size = %d
                server_round_robin = 1
                ignore_startup_parameters = extra_float_digits
                """.formatted(
                        server.get("PGHOST"),
                        server.get("PGPORT"),
                        server.get("PGDBNAME"),
                        server.get("user"),
                        server.get("password"),
                        port,
                        SERVERS));
        // It refuses to run as root.
        Process process = new ProcessBuilder(
                        "sh",
                        "-c",
                        "[ $(id -u) != 0 ] || set -- unshare -U \"$@\"; exec \"$@\"",
                        "sh",
                        PGBOUNCER.toString(),
                        settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("pgbouncer.log").toFile())
                .start();
        Pooler pooler = new Pooler(process, "jdbc:postgresql://127.0.0.1:" + port + "/pooled?user=any");
        try {
            await().ignoreExceptions().until(() -> pooler.ask("select 1").equals("1"));
        } catch (RuntimeException e) {
            pooler.close();
            throw e;
        }
        return pooler;
    }

    String ask(String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                ResultSet answer = statement.executeQuery(query)) {
            answer.next();
            return answer.getString(1);
        }
    }

    @Override
    public void close() {
        process.destroy();
    }
}
