package dev.dryrack.db.embedded;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The files of one embedded server, held by one owner at a time. The system frees the lock if the owner is killed. */
final class DataFolder implements Closeable {
    // POSIX drops a process's lock when it closes any descriptor of the file, so a second owner in this JVM has to be
    // turned away before it opens one.
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path root;
    private final FileChannel lock;

    private DataFolder(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    static DataFolder lock(Path folder) throws IOException {
        Path root = Files.isDirectory(folder)
                ? folder.toRealPath()
                : Files.createDirectories(folder).toRealPath();
        // pg_ctl hands the path to a shell, between double quotes.
        if (root.toString().chars().anyMatch(c -> "\"$`\\\n".indexOf(c) >= 0)) {
            throw new PostgresException("PostgreSQL cannot use a data folder with \", $, `, \\ or a line break in its"
                    + " path: choose another with --data");
        }
        if (!HELD.add(root)) {
            throw inUse(root);
        }
        try {
            FileChannel lock = FileChannel.open(root.resolve("lock"), CREATE, WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw inUse(root);
            }
            return new DataFolder(root, lock);
        } catch (IOException | RuntimeException e) {
            HELD.remove(root);
            throw e;
        }
    }

    /** Whether a Dryrack holds the folder. */
    static boolean isLocked(Path folder) throws IOException {
        if (HELD.contains(folder.toRealPath())) {
            return true;
        }
        try (FileChannel lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
            return lock.tryLock() == null;
        }
    }

    private static PostgresException inUse(Path root) {
        return new PostgresException(
                "Another Dryrack is using the data folder " + root + ": stop it, or choose another with --data");
    }

    /** PostgreSQL's own data directory. */
    Path cluster() {
        return root.resolve("postgres");
    }

    Path log() {
        return root.resolve("postgres.log");
    }

    Path passwordFile() {
        return root.resolve("password");
    }

    Path bundledPrograms() {
        return root.resolve("programs-" + BundledPrograms.VERSION);
    }

    /** The programs that other releases unpacked here. */
    List<Path> earlierPrograms() throws IOException {
        try (Stream<Path> entries = Files.list(root)) {
            return entries.filter(entry -> entry.getFileName().toString().matches("programs-[\\d.]*\\d")
                            && !entry.equals(bundledPrograms()))
                    .toList();
        }
    }

    /** The major version that made the cluster, if there is one yet. */
    OptionalInt major() throws IOException {
        if (!Files.exists(cluster())) {
            return OptionalInt.empty();
        }
        Path file = cluster().resolve("PG_VERSION");
        String version = Files.exists(file) ? Files.readString(file).strip() : "";
        if (!version.matches("\\d{1,3}")) {
            throw new PostgresException(
                    cluster() + " has no usable PG_VERSION: restore it from a backup, or choose another --data");
        }
        return OptionalInt.of(Integer.parseInt(version));
    }

    void makePassword() throws IOException {
        byte[] secret = new byte[24];
        new SecureRandom().nextBytes(secret);
        Files.deleteIfExists(passwordFile());
        Files.createFile(
                passwordFile(), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        Files.writeString(passwordFile(), HexFormat.of().formatHex(secret), WRITE, SYNC);
    }

    String password() throws IOException {
        if (!Files.exists(passwordFile())) {
            throw new PostgresException(passwordFile() + " is missing, and " + cluster()
                    + " does not open without it: restore it from a backup");
        }
        return Files.readString(passwordFile()).strip();
    }

    @Override
    public void close() throws IOException {
        lock.close();
        HELD.remove(root);
    }
}
