package dev.dryrack.db.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A running PostgreSQL with its default, durable settings, which listens on loopback and asks for a random password.
 *
 * <p>It registers no shutdown hook: its owner closes it last, after the connection pool.
 */
public final class EmbeddedPostgres implements AutoCloseable {
    private final Postmaster postmaster;
    private final int port;
    private final String password;
    private boolean closed;

    private EmbeddedPostgres(Postmaster postmaster, int port, String password) {
        this.postmaster = postmaster;
        this.port = port;
        this.password = password;
    }

    /**
     * Starts the server of a data folder, creating both if need be.
     *
     * @param postgresHome the installation to use, or null to look for one
     * @throws PostgresException with one line that says what is wrong and what to do
     */
    public static EmbeddedPostgres start(Path data, @Nullable Path postgresHome) {
        Programs.requireUsableAccount();
        try {
            DataFolder folder = DataFolder.lock(data);
            try {
                return startLocked(folder, postgresHome);
            } catch (IOException | RuntimeException e) {
                folder.close();
                throw e;
            }
        } catch (IOException e) {
            throw new PostgresException("Cannot use the data folder " + data + ": " + reason(e), e);
        }
    }

    private static EmbeddedPostgres startLocked(DataFolder folder, @Nullable Path postgresHome) throws IOException {
        var choice = new ProgramChoice(folder);
        var postmaster = new Postmaster(postgresHome == null ? choice.found() : choice.named(postgresHome), folder);
        postmaster.createClusterIfMissing();
        String password = folder.password();
        postmaster.stopOrphan();
        return new EmbeddedPostgres(postmaster, postmaster.start(), password);
    }

    private static String reason(IOException e) {
        if (e instanceof AccessDeniedException) {
            return "permission denied for " + e.getMessage();
        }
        return e instanceof FileAlreadyExistsException
                ? e.getMessage() + " is not a folder"
                : String.valueOf(e.getMessage());
    }

    /** The URL of the default database. It holds the password, so it must not be logged. */
    public String jdbcUrl() {
        return "jdbc:postgresql://%s:%d/postgres?user=%s&password=%s"
                .formatted(Postmaster.HOST, port, Postmaster.USER, URLEncoder.encode(password, UTF_8));
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            try {
                postmaster.stop();
            } finally {
                postmaster.folder().close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
