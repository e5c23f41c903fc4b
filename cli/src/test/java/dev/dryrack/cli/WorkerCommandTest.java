package dev.dryrack.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.dryrack.cli.http.Requests;
import dev.dryrack.db.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Running as a batch job, in a pod, and behind a pooler. */
@Timeout(300)
class WorkerCommandTest {
    @TempDir
    Path folder;

    @Test
    void aWorkerDoesWhatIsWaitingShowsThatItLivesAndLeavesWhenIdle() {
        try (TestService api = TestService.start(0, Map.of())) {
            String job = api.submit(Requests.ringSweep(4, 50));

            Invocation worker = Invocation.of(
                    "worker",
                    "--database",
                    api.database(),
                    "--idle-seconds",
                    3,
                    "--alive-file",
                    folder.resolve("alive"));

            assertThat(worker.exit()).isZero();
            assertThat(folder.resolve("alive")).exists();
            assertThat(api.get("jobs/" + job).json().get("state").asString()).isEqualTo("succeeded");
        }
    }

    @Test
    void behindAPoolerItMigratesRunsAndLeavesNothingInASession() throws Exception {
        try (Pooler pooler = Pooler.before(TestDatabase.create(), folder)) {
            try (TestService service = TestService.start(pooler.url(), 2, Map.of())) {
                assertThat(service.awaitEnd(service.submit(Requests.ringSweep(4, 500)))
                                .at("/progress/done")
                                .asInt())
                        .isEqualTo(500);
            }

            // The pooler takes its servers in turn, so these questions reach them all.
            for (int i = 0; i < 2 * Pooler.SERVERS; i++) {
                assertThat(pooler.ask("""
                        select concat_ws(' ', current_setting('enable_seqscan'), current_setting('lock_timeout'),
                            current_setting('idle_in_transaction_session_timeout'),
                            (select count(*) from pg_listening_channels()),
                            (select count(*) from pg_prepared_statements),
                            (select count(*) from pg_locks where locktype = 'advisory' and pid = pg_backend_pid()))""")).isEqualTo("on 0 0 0 0 0");
            }
        }
    }

    @Test
    void behindAPoolerCommitsThatWaitDoNotStopTheHeartbeats() throws Exception {
        int threads = 2 * Pooler.SERVERS;
        String database = TestDatabase.create();
        try (Pooler pooler = Pooler.before(database, folder);
                TestService service = TestService.start(pooler.url(), threads, Map.of());
                Connection own = DriverManager.getConnection(database);
                Statement statement = own.createStatement()) {
            // The first commit sticks while it has the job, and every thread has one to make.
            statement.execute("begin; lock table points in exclusive mode");
            String job = service.submit(Requests.ringSweep(4, 5000));

            await().atMost(Duration.ofMinutes(1)).pollInSameThread().until(() -> {
                try (ResultSet beating = statement.executeQuery(
                        "select count(*) from tasks where picked and last_heartbeat > now() + interval '5 seconds'")) {
                    return beating.next() && beating.getInt(1) == threads - 1;
                }
            });

            statement.execute("commit");
            assertThat(service.awaitEnd(job).at("/progress/done").asInt()).isEqualTo(5000);
        }
    }
}
