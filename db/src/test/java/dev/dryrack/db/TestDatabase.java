package dev.dryrack.db;

import dev.dryrack.db.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.util.FileSystemUtils;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** Real PostgreSQL for tests: a container where Docker runs, else the embedded server. One server serves a JVM. */
public final class TestDatabase {
    private static final List<Runnable> CLIENTS = new CopyOnWriteArrayList<>();
    private static String serverUrl;
    private static int databases;

    private TestDatabase() {}

    /** Makes an empty database, and gives its JDBC URL, credentials included. */
    public static synchronized String create() {
        if (serverUrl == null) {
            serverUrl = DockerClientFactory.instance().isDockerAvailable() ? startContainer() : startEmbedded();
        }
        databases++;
        String name = "test" + databases;
        try (Connection connection = DriverManager.getConnection(serverUrl);
                Statement statement = connection.createStatement()) {
            statement.execute("create database " + name);
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot create a test database", e);
        }
        return serverUrl.replace("/postgres?", "/" + name + "?");
    }

    /** Stops a long-lived client before the embedded server goes, when the JVM ends. */
    public static void beforeShutdown(Runnable stopClient) {
        CLIENTS.add(stopClient);
    }

    /** Testcontainers removes the container when the JVM has gone. */
    private static String startContainer() {
        var container = new PostgreSQLContainer("postgres:17-alpine").withDatabaseName("postgres");
        container.start();
        return "jdbc:postgresql://%s:%d/postgres?user=%s&password=%s"
                .formatted(
                        container.getHost(),
                        container.getMappedPort(PostgreSQLContainer.POSTGRESQL_PORT),
                        container.getUsername(),
                        container.getPassword());
    }

    private static String startEmbedded() {
        try {
            Path folder = Files.createTempDirectory("dryrack-test-");
            EmbeddedPostgres server = EmbeddedPostgres.start(folder, null);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                CLIENTS.forEach(Runnable::run);
                server.close();
                FileSystemUtils.deleteRecursively(folder.toFile());
            }));
            return server.jdbcUrl();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
