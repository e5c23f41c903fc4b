package dev.dryrack.db.connection;

import java.util.Map;
import org.flywaydb.core.api.configuration.FluentConfiguration;

/** How Flyway is run, on a start and on a restore. */
public final class Migrations {
    private Migrations() {}

    /** A migration may take hours. It has connections of its own, and other starters wait for as long as it does. */
    public static FluentConfiguration configure(FluentConfiguration flyway, Connections connections) {
        return flyway.dataSource(connections.patient())
                .lockRetryCount(-1)
                // A transaction that holds the lock is idle, and a server may be set to end those. But a pooler keeps
                // no other lock.
                .configuration(Map.of(
                        "flyway.postgresql.transactional.lock",
                        String.valueOf(connections.session().isEmpty())));
    }
}
