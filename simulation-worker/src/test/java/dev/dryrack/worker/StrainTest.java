package dev.dryrack.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.dryrack.db.TestDatabase;
import dev.dryrack.db.job.JobState;
import dev.dryrack.db.queue.Task;
import dev.dryrack.db.queue.TaskQueue;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.LivenessState;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A worker whose models misbehave, or whose threads outnumber its connections. */
class StrainTest {
    private final String database = TestDatabase.create();

    @BeforeAll
    static void bePatient() {
        Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
    }

    @Test
    void aModelThatWillNotStopFailsItsJobAndFreesItsPlace() {
        try (Rig rig = new Rig(database, "dryrack.worker.point-time=1s", "dryrack.worker.grace=1s")) {
            ApplicationAvailability health = rig.bean(ApplicationAvailability.class);

            assertThat(rig.awaitEnd(rig.submit("a", 0, 1, List.of("block"))).error())
                    .contains("did not stop");
            assertThat(health.getLivenessState()).isEqualTo(LivenessState.BROKEN);
            assertThat(rig.awaitEnd(rig.submit("a", 1, 1, List.of("answer"))).state())
                    .isEqualTo(JobState.SUCCEEDED);

            rig.kind.gate.release();
            await().until(() -> health.getLivenessState() == LivenessState.CORRECT);
        }
    }

    @Test
    void aJobThatWasTakenForBriefShowsAsRunningOnceItIsNot() {
        try (Rig rig = new Rig(database)) {
            rig.submit("a", 0, 1, List.of("block"));
            UUID brief = rig.submit("a", 1, 1, List.of("block"));
            rig.bean(JdbcClient.class)
                    .sql("update jobs set brief = true where id = ?")
                    .param(brief)
                    .update();
            rig.kind.gate.release();

            await().until(() -> rig.job(brief).state() == JobState.RUNNING);
        }
    }

    @Test
    void threadsThatHoldEveryConnectionDoNotStopTheHeartbeats() throws SQLException {
        try (Rig rig = new Rig(database, "dryrack.worker.threads=128", "dryrack.worker.heartbeat=2s");
                Connection own = DriverManager.getConnection(database);
                Statement statement = own.createStatement()) {
            UUID id = rig.submit("a", 0, 1, Collections.nCopies(128, "block"));
            await().until(() -> rig.kind.gate.getQueueLength() == 128);

            // Twelve commits now wait in the database, and the rest for a connection, for longer than the pool allows.
            statement.execute("begin; lock table points in exclusive mode");
            rig.kind.gate.release(128);
            await().pollInSameThread().until(() -> {
                try (ResultSet fresh = statement.executeQuery("""
                        select (select count(*) from tasks where last_heartbeat > now() + interval '6 seconds') >= 127
                           and (select seen_at from workers) > now() + interval '6 seconds'""")) {
                    return fresh.next() && fresh.getBoolean(1);
                }
            });
            statement.execute("commit");

            await().ignoreExceptions().until(() -> rig.job(id).done() == 128);
            assertThat(rig.kind.runs.values()).hasSize(128).allMatch(runs -> runs.get() == 1);
        }
    }

    @Test
    void aPostponedTaskKeepsItsTurnAmongOthers() {
        try (Rig rig = new Rig(database)) {
            UUID sweep = rig.submit("a", 0, 1, Collections.nCopies(50, "block"));
            await().until(() -> rig.kind.runsOf(0) == 1);
            UUID small = rig.submit("b", 100, 1, List.of("answer"));
            TaskQueue queue = rig.bean(TaskQueue.class);
            queue.removeAll(small);
            queue.addLater(new Task.Points(small, 0, 1, false), rig.job(small).ticket());
            await().until(() -> rig.bean(JdbcClient.class)
                    .sql("select max(not_before) < now() from tasks")
                    .query(Boolean.class)
                    .single());

            rig.kind.gate.release(2);

            assertThat(rig.awaitEnd(small).state()).isEqualTo(JobState.SUCCEEDED);
            assertThat(rig.job(sweep).done()).isLessThanOrEqualTo(2);
        }
    }
}
