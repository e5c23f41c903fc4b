package dev.dryrack.db.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.db.connection.Connections;
import dev.dryrack.db.connection.Migrations;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.configuration.FluentConfiguration;

/**
 * A backup is a zip of the schema's version and a CSV file for each table. It is restored by migrating an empty database
 * to that version, copying the rows in, and migrating on, so it opens in any later release and any PostgreSQL.
 */
public final class Backup {
    private static final String VERSION_ENTRY = "schema-version";
    private static final String CSV = " (format csv, header)";
    private static final String NEEDS_EMPTY =
            "A restore needs an empty database: give a new folder as --data, or a new database";

    private Backup() {}

    /** Writes the database as it is at one moment, while it may be in use. Only the caller can read the file. */
    public static void write(String url, Path file) {
        if (Files.exists(file)) {
            throw new BackupException(file + " exists already: choose another name");
        }
        Path partial = Path.of(file + ".partial");
        try (Connection connection = new Connections(url).patient().getConnection()) {
            connection.setAutoCommit(false);
            connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            Files.deleteIfExists(partial);
            Files.createFile(
                    partial, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            try {
                write(new Contents(connection), partial);
                Files.move(partial, file);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException | SQLException e) {
            throw new BackupException("Cannot write " + file, e);
        }
    }

    private static void write(Contents contents, Path file) throws IOException, SQLException {
        int version = contents.version();
        if (version == 0) {
            throw new BackupException("No Dryrack has used this database, so there is nothing to back up");
        }
        try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            zip.putNextEntry(new ZipEntry(VERSION_ENTRY));
            zip.write(Integer.toString(version).getBytes(UTF_8));
            for (String table : contents.tables()) {
                zip.putNextEntry(new ZipEntry(table + ".csv"));
                contents.copying().copyOut("copy " + table + " to stdout" + CSV, zip);
            }
        }
        try (FileChannel written = FileChannel.open(file, StandardOpenOption.WRITE)) {
            written.force(true);
        }
    }

    /** Fills an empty database from a backup, or from an archive of {@code pg_dump}, and brings it up to date. */
    public static void restore(Path file, String url) {
        Connections connections = new Connections(url);
        try (Connection connection = connections.patient().getConnection()) {
            Contents contents = new Contents(connection);
            if (contents.hasRows()) {
                throw new BackupException(NEEDS_EMPTY);
            }
            if (PgDumpArchive.isOne(file)) {
                if (contents.version() > 0) {
                    throw new BackupException(NEEDS_EMPTY);
                }
                PgDumpArchive.restore(file, url);
            } else {
                restore(file, contents, connections);
            }
            flyway(connections).load().migrate();
        } catch (IOException | SQLException | FlywayException e) {
            throw new BackupException("Cannot restore " + file, e);
        }
    }

    private static void restore(Path file, Contents contents, Connections connections)
            throws IOException, SQLException {
        try (var zip = new ZipFile(file.toFile())) {
            int version = versionOf(zip);
            if (contents.version() > version) {
                throw new BackupException(NEEDS_EMPTY);
            }
            if (Arrays.stream(flyway(connections).load().info().all())
                    .noneMatch(known -> known.getVersion().getMajor().intValue() == version)) {
                throw new BackupException(file + " is from a later release of Dryrack than this one");
            }
            flyway(connections).target(Integer.toString(version)).load().migrate();
            contents.connection().setAutoCommit(false);
            for (String table : contents.tables()) {
                ZipEntry entry = entry(zip, table + ".csv");
                // ZipFile checks no sums by itself.
                try (var rows = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
                    contents.copying().copyIn("copy " + table + " from stdin" + CSV, rows);
                    if (rows.getChecksum().getValue() != entry.getCrc()) {
                        throw new ZipException(entry + " is damaged");
                    }
                }
            }
            contents.advanceSequences();
            contents.connection().commit();
        } catch (ZipException e) {
            throw new BackupException(file + " is not a whole backup of Dryrack's", e);
        }
    }

    private static int versionOf(ZipFile zip) throws IOException {
        try (InputStream in = zip.getInputStream(entry(zip, VERSION_ENTRY))) {
            return Integer.parseInt(new String(in.readNBytes(9), UTF_8).strip());
        } catch (NumberFormatException e) {
            throw new ZipException(VERSION_ENTRY + " is damaged");
        }
    }

    private static ZipEntry entry(ZipFile zip, String name) throws ZipException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new ZipException("it has no " + name);
        }
        return entry;
    }

    private static FluentConfiguration flyway(Connections connections) {
        return Migrations.configure(Flyway.configure(), connections);
    }
}
