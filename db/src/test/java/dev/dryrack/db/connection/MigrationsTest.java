package dev.dryrack.db.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.db.TestDatabase;
import dev.dryrack.db.queue.Task;
import dev.dryrack.kind.Capability;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;

class MigrationsTest {
    private final String database = TestDatabase.create();
    private final Connections connections = new Connections(database);
    private final JdbcClient sql = JdbcClient.create(connections.patient());

    @Test
    void aLongMigrationOutlastsAnIdleTimeoutAndASecondStarterWaitsForIt(@TempDir Path folder) throws IOException {
        sql.sql("alter database "
                        + sql.sql("select current_database()")
                                .query(String.class)
                                .single() + " set idle_in_transaction_session_timeout = '2s'")
                .update();
        Files.writeString(folder.resolve("V1__slow.sql"), "select pg_sleep(4); create table made as select 1 as once;");
        Supplier<Integer> start = () -> Migrations.configure(Flyway.configure(), connections)
                .locations("filesystem:" + folder)
                .load()
                .migrate()
                .migrationsExecuted;

        CompletableFuture<Integer> other = CompletableFuture.supplyAsync(start);

        assertThat(start.get() + other.join()).isOne();
        assertThat(sql.sql("select once from made").query(Integer.class).list()).containsExactly(1);
    }

    @Test
    void aJobThatWasBeingMeasuredGoesOnAtItsNextPoint() {
        Migrations.configure(Flyway.configure(), connections).target("5").load().migrate();
        UUID job = UUID.randomUUID();
        sql.sql("""
            insert into jobs (id, owner, name, kind, source, state, priority, request, request_length, machines, tags, search,
                total, done, next_point, paths, metrics, version, model_version, details, created_at)
            values (?, 'ada', '', 'opencl', 'MEASURED', 'RUNNING', 0, '{}', 2, '{}', '{}', '', 9, 3, 0, '[]', '{}', '', '1', '{}', now())""").param(job).update();
        sql.sql(
                        "insert into device_tasks (task_name, task_instance, job_id, priority, execution_time) values ('GPU/1', ?, ?, 0, now())")
                .params(job + "/3", job)
                .update();

        Migrations.configure(Flyway.configure(), connections).load().migrate();

        assertThat(sql.sql(
                                "select task_instance, tasks.hardware, tasks.owner, next_point from tasks join jobs on job_id = id")
                        .query()
                        .singleRow()
                        .values())
                .containsExactly(
                        new Task.Points(job, 3, 4, false).id(),
                        Capability.ofDevice("GPU/1", Set.of()).hardware(),
                        "ada",
                        4);
    }
}
