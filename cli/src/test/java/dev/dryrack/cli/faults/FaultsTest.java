package dev.dryrack.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.dryrack.cli.TestService;
import dev.dryrack.cli.http.Requests;
import dev.dryrack.cli.service.Service;
import dev.dryrack.db.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes, harmed with work in flight. Afterwards every accepted job has each point exactly once. */
class FaultsTest {
    private static final Map<String, String> QUICK_TO_NOTICE = Map.of("dryrack.worker.heartbeat", "1s");

    @TempDir
    private Path folder;

    @Test
    void theWholeEmbeddedServiceIsKilled() throws Exception {
        Path data = folder.resolve("data");
        Workload work;
        try (Child first = new Child(folder, "serve", "--port", 0, "--data", data)) {
            String password = Files.readString(data.resolve("password")).strip();
            work = new Workload(
                    first.url(),
                    "jdbc:postgresql://127.0.0.1:" + postmaster(data).get(3) + "/postgres?user=postgres&password="
                            + password);
            first.signal("KILL");
            first.awaitExit();
            work.release();
            assertThat(first.output()).doesNotContain(password);
        }
        try (Child second = new Child(folder, "serve", "--port", 0, "--data", data)) {
            work.assertEachPointIsThereOnce(second.url());
        }
    }

    @Test
    void aWorkerIsKilled() throws Exception {
        try (TestService api = TestService.start(0, Map.of());
                Child worker = new Child(folder, "worker", "--database", api.database());
                Workload work = new Workload(api.url(), api.database())) {
            worker.signal("KILL");
            worker.awaitExit();
            work.release();
            finishElsewhere(api, work);
            assertThat(api.get("/actuator/prometheus").text())
                    .contains("dryrack_tasks_lost_total 1.0", "dryrack_points_total 1800.0");
        }
    }

    @Test
    void aWorkerFreezesInMidCommitThawsAndIsThenToldToStop() throws Exception {
        try (TestService api = TestService.start(0, Map.of());
                Child worker = new Child(folder, "worker", "--database", api.database())) {
            try (Workload work = new Workload(api.url(), api.database())) {
                worker.signal("STOP");
                work.release();
                finishElsewhere(api, work);
                worker.signal("CONT");
                api.run(Requests.ring());
                work.assertEachPointIsThereOnce(api.url());
            }
            try (Workload work = new Workload(api.url(), api.database())) {
                worker.signal("TERM");
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> worker.output().contains("handing back"));
                work.release();
                worker.awaitExit();
                // Nothing has to wait for a heartbeat to be missed.
                assertThat(Workload.count(api.database(), "tasks where picked")).isZero();
                assertThat(Workload.count(api.database(), "tasks")).isPositive();
                finishElsewhere(api, work);
            }
        }
    }

    @Test
    void theDatabaseCrashesAndComesBack() throws Exception {
        Path data = folder.resolve("data");
        try (EmbeddedPostgres postgres = EmbeddedPostgres.start(data, null);
                TestService service = TestService.start(postgres.jdbcUrl(), 1, QUICK_TO_NOTICE);
                Workload work = new Workload(service.url(), service.database())) {
            // It would otherwise be started again before the test has seen it down.
            Path settings = data.resolve("postgres/postgresql.auto.conf");
            Files.writeString(settings, "shared_buffers = plenty");
            // PostgreSQL's immediate stop, which writes nothing out and needs recovery.
            Child.signal(Long.parseLong(postmaster(data).get(0)), "QUIT");
            await().atMost(Duration.ofMinutes(1)).until(() -> Files.notExists(data.resolve("postgres/postmaster.pid")));

            TestService.Reply refused = service.post("jobs", Requests.ring());
            assertThat(refused.status()).isEqualTo(503);
            assertThat(refused.header("Retry-After")).isNotNull();
            assertThat(service.get("/actuator/health/readiness").status()).isEqualTo(503);
            assertThat(service.get("/actuator/health/liveness").status()).isEqualTo(200);

            assertThat(service.get("/actuator/prometheus").text())
                    .contains("jvm_memory_used_bytes", "dryrack_queue_points NaN");

            Files.writeString(settings, "");
            work.assertEachPointIsThereOnce(service.url());
        }
    }

    /** A trigger gives PostgreSQL's own error for a full disk, and a sequence counts it even though it is rolled back. */
    @Test
    void theDiskFillsAndIsFreed() throws Exception {
        try (TestService service = TestService.start(1, Map.of());
                Connection connection = DriverManager.getConnection(service.database());
                Statement sql = connection.createStatement()) {
            sql.execute("""
                    create sequence refusals;
                    create function no_room() returns trigger language plpgsql as $$
                    begin perform nextval('refusals'); raise disk_full; end $$;
                    create trigger no_room before insert on points execute function no_room()""");
            String held = service.submit(Requests.ring());
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> Workload.count(service.database(), "refusals where last_value > 4") > 0);
            sql.execute("create trigger no_room before insert on jobs execute function no_room()");

            TestService.Reply refused = service.post("jobs", Requests.ring());
            assertThat(refused.status()).isEqualTo(503);
            assertThat(refused.text()).contains("disk is full");

            sql.execute("drop function no_room cascade");
            assertThat(service.awaitEnd(held).get("state").asString()).isEqualTo("succeeded");
        }
    }

    private static void finishElsewhere(TestService api, Workload work) {
        try (var unused = Service.worker(api.database(), 1, QUICK_TO_NOTICE)) {
            work.assertEachPointIsThereOnce(api.url());
        }
    }

    /** The process id is on the first line, and the port on the fourth. */
    private static List<String> postmaster(Path data) throws IOException {
        return Files.readAllLines(data.resolve("postgres/postmaster.pid"));
    }
}
