package dev.dryrack.db.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A running PostgreSQL with its default, durable settings, which listens on loopback and asks for a random password.
 *
 * <p>PostgreSQL stops for good when it cannot write its log of changes, as on a full disk, so it is started again on the
 * same port until it stays up.
 *
 * <p>It registers no shutdown hook: its owner closes it last, after the connection pool.
 */
public final class EmbeddedPostgres implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedPostgres.class);
    private static final int LOOK_EVERY_SECONDS = 3;

    /** With less than this, PostgreSQL cannot begin another file of its log of changes. */
    private static final long LEAST_ROOM = 16 << 20;

    private final ScheduledExecutorService watch = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "postgres-watch");
        thread.setDaemon(true);
        return thread;
    });
    private final Postmaster postmaster;
    private final int port;
    private final String password;
    private boolean closed;
    private @Nullable String trouble;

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
        var server = new EmbeddedPostgres(postmaster, postmaster.start(), password);
        var unused = server.watch.scheduleWithFixedDelay(
                server::reviveIfDown, LOOK_EVERY_SECONDS, LOOK_EVERY_SECONDS, TimeUnit.SECONDS);
        return server;
    }

    /**
     * The URL of the server that another Dryrack is running on a data folder, if one is.
     *
     * @throws PostgresException if the folder holds no database
     */
    public static Optional<String> urlIfInUse(Path data) {
        if (!Files.isDirectory(data.resolve("postgres"))) {
            throw new PostgresException("There is no database in " + data + ": name its folder with --data");
        }
        try {
            if (!DataFolder.isLocked(data)) {
                return Optional.empty();
            }
            int port = Integer.parseInt(
                    Files.readAllLines(data.resolve("postgres/postmaster.pid")).get(3));
            return Optional.of(
                    url(port, Files.readString(data.resolve("password")).strip()));
        } catch (IOException e) {
            throw new PostgresException("Cannot use the data folder " + data + ": " + reason(e), e);
        }
    }

    public static boolean isDiskFull(Path data) {
        return Files.exists(data) && data.toFile().getUsableSpace() < LEAST_ROOM;
    }

    private synchronized void reviveIfDown() {
        if (closed || isListening()) {
            return;
        }
        try {
            postmaster.stopOrphan();
            postmaster.start(port);
            LOG.warn(
                    "The database had stopped, and is running again. {}",
                    trouble == null ? "See " + postmaster.folder().log() : "Until now: " + trouble);
            trouble = null;
        } catch (IOException | PostgresException e) {
            String why = isDiskFull(postmaster.folder().cluster())
                    ? "the disk of " + postmaster.folder().cluster() + " is full"
                    : e.getMessage();
            if (!Objects.equals(why, trouble)) {
                LOG.error("The database is down, and will be started again as soon as it can be: {}", why);
            }
            trouble = why;
        }
    }

    private boolean isListening() {
        try (Socket probe = new Socket()) {
            probe.connect(new InetSocketAddress(InetAddress.getAllByName(Postmaster.HOST)[0], port), 2000);
            return true;
        } catch (IOException e) {
            // Only a refusal shows that it has gone. A server that is slow to answer is left alone.
            return !(e instanceof ConnectException);
        }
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
        return url(port, password);
    }

    private static String url(int port, String password) {
        return "jdbc:postgresql://%s:%d/postgres?user=%s&password=%s"
                .formatted(Postmaster.HOST, port, Postmaster.USER, URLEncoder.encode(password, UTF_8));
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        watch.shutdown();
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
