package dev.dryrack.db.backup;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** What a database holds, on a connection to it. */
record Contents(Connection connection) {
    private static final String HISTORY = "flyway_schema_history";

    /** In the order in which they were made, so that each follows those that it refers to. */
    List<String> tables() throws SQLException {
        return column("""
            select quote_ident(relname) from pg_class
            where relkind = 'r' and relnamespace = current_schema()::regnamespace and relname <> '%s' order by oid""".formatted(HISTORY));
    }

    /** That of the last migration, or 0 before the first. */
    int version() throws SQLException {
        boolean migrated = column("select to_regclass('%s')".formatted(HISTORY)).get(0) != null;
        return migrated
                ? Integer.parseInt(
                        column("select coalesce(max(version::integer), 0) from " + HISTORY + " where success")
                                .get(0))
                : 0;
    }

    boolean hasRows() throws SQLException {
        for (String table : tables()) {
            if (!column("select 1 from " + table + " limit 1").isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** Rows that are copied in bring their own numbers, and new ones must come after those. */
    void advanceSequences() throws SQLException {
        for (String statement : column("""
                select format('select setval(pg_get_serial_sequence(%L, %L), max(%I)) from %I', table_name, column_name, column_name, table_name)
                from information_schema.columns where table_schema = current_schema() and is_identity = 'YES'""")) {
            column(statement);
        }
    }

    CopyManager copying() throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    private List<String> column(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }
}
