package dev.dryrack.db.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/** What {@code pg_dump --format=custom} writes. Only {@code pg_restore} reads it, and whoever made one has that. */
final class PgDumpArchive {
    private static final byte[] MAGIC = "PGDMP".getBytes(UTF_8);
    private static final Map<String, PGProperty> VARIABLES = Map.of(
            "PGHOST",
            PGProperty.PG_HOST,
            "PGPORT",
            PGProperty.PG_PORT,
            "PGUSER",
            PGProperty.USER,
            "PGPASSWORD",
            PGProperty.PASSWORD,
            "PGSSLMODE",
            PGProperty.SSL_MODE);

    private PgDumpArchive() {}

    static boolean isOne(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
        }
    }

    static void restore(Path file, String url) throws IOException {
        Properties address = requireNonNull(Driver.parseURL(url, null));
        var builder = new ProcessBuilder(
                        "pg_restore",
                        "--no-owner",
                        "--no-privileges",
                        "--no-password",
                        "--single-transaction",
                        "--dbname=" + PGProperty.PG_DBNAME.getOrNull(address),
                        file.toAbsolutePath().toString())
                .redirectErrorStream(true);
        VARIABLES.forEach((variable, property) -> {
            String value = property.getOrNull(address);
            if (value != null) {
                builder.environment().put(variable, value);
            }
        });
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        if (process.onExit().join().exitValue() != 0) {
            throw new BackupException("Cannot restore " + file + ": " + output);
        }
    }
}
