package dev.dryrack.cli;

import dev.dryrack.cli.service.Lifetime;
import dev.dryrack.cli.service.Preflight;
import dev.dryrack.db.embedded.EmbeddedPostgres;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which database a command works on: the embedded one of a data folder, or the user's own. */
final class DatabaseOptions {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where the embedded PostgreSQL keeps its data. Default: ~/.dryrack.")
    private Path data = Path.of(System.getProperty("user.home"), ".dryrack");

    @Option(
            names = "--postgres-home",
            paramLabel = "DIR",
            description = "The PostgreSQL installation to run. Default: the machine's own, or else a bundled one.")
    private @Nullable Path postgresHome;

    @Option(
            names = "--database",
            paramLabel = "JDBC_URL",
            description =
                    "Use this PostgreSQL, and not an embedded one. Give it as DRYRACK_DATABASE, out of process lists.")
    private @Nullable String database;

    /** That of the embedded database, if that is the one. */
    Optional<Path> folder() {
        return database == null ? Optional.of(data.toAbsolutePath()) : Optional.empty();
    }

    /** Gives its JDBC URL. An embedded one is started, and made if need be. */
    String start(Lifetime lifetime) {
        String url = database != null
                ? database
                : lifetime.start(() -> EmbeddedPostgres.start(data, postgresHome))
                        .jdbcUrl();
        Preflight.requireDatabase(url);
        return url;
    }

    /** The same for one that must exist, and that a server may be using. */
    String join(Lifetime lifetime) {
        return folder().flatMap(EmbeddedPostgres::urlIfInUse).orElseGet(() -> start(lifetime));
    }
}
