package dev.dryrack.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dryrack.cli.http.Requests;
import dev.dryrack.db.TestDatabase;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.Driver;

/** Running as a batch job, in a pod, and behind a pooler. */
@Timeout(300)
class WorkerCommandTest {
    private static final Path PGBOUNCER = Path.of("/usr/sbin/pgbouncer");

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
        assumeTrue(Files.isExecutable(PGBOUNCER));
        int port;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Process pooler = startPooler(Driver.parseURL(TestDatabase.create(), null), port);
        String url = "jdbc:postgresql://127.0.0.1:" + port + "/pooled?user=any";
        try {
            await().ignoreExceptions().until(() -> ask(url, "select 1").equals("1"));
            try (TestService service = TestService.start(url, 2, Map.of())) {
                assertThat(service.awaitEnd(service.submit(Requests.ringSweep(4, 500)))
                                .at("/progress/done")
                                .asInt())
                        .isEqualTo(500);
            }

            // The pooler takes its servers in turn, so these questions reach them all.
            for (int i = 0; i < 8; i++) {
                assertThat(ask(url, """
                        select concat_ws(' ', current_setting('enable_seqscan'), current_setting('lock_timeout'),
                            current_setting('idle_in_transaction_session_timeout'),
                            (select count(*) from pg_listening_channels()),
                            (select count(*) from pg_prepared_statements),
                            (select count(*) from pg_locks where locktype = 'advisory' and pid = pg_backend_pid()))""")).isEqualTo("on 0 0 0 0 0");
            }
        } finally {
            pooler.destroy();
        }
    }

    private Process startPooler(Properties server, int port) throws Exception {
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                pooled = host=%s port=%s dbname=%s user=%s password=%s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = any
                pool_mode = transaction
                default_pool_size = 4
                server_round_robin = 1
                ignore_startup_parameters = extra_float_digits
                """.formatted(
                        server.get("PGHOST"),
                        server.get("PGPORT"),
                        server.get("PGDBNAME"),
                        server.get("user"),
                        server.get("password"),
                        port));
        // It refuses to run as root.
        return new ProcessBuilder(
                        "sh",
                        "-c",
                        "[ $(id -u) != 0 ] || set -- unshare -U \"$@\"; exec \"$@\"",
                        "sh",
                        PGBOUNCER.toString(),
                        settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("pgbouncer.log").toFile())
                .start();
    }

    private static String ask(String url, String query) throws Exception {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                ResultSet answer = statement.executeQuery(query)) {
            answer.next();
            return answer.getString(1);
        }
    }
}
