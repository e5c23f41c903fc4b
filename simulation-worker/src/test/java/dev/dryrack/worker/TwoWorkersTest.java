package dev.dryrack.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.dryrack.db.TestDatabase;
import dev.dryrack.db.job.JobState;
import dev.dryrack.job.Point;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class TwoWorkersTest {
    private final String database = TestDatabase.create();

    @BeforeAll
    static void bePatient() {
        Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
    }

    @Test
    void workersShareASweepAndOneGivenUpForDeadStoresNothing() {
        // The first worker's heartbeats are so rare that the second takes it for dead.
        try (Rig slow = new Rig(database, "dryrack.worker.heartbeat=1h")) {
            UUID contested = slow.submit("a", 0, 1, List.of("block"));
            await().until(() -> slow.kind.runsOf(0) == 1);
            try (Rig quick = new Rig(database)) {
                quick.kind.gate.release();
                assertThat(quick.awaitEnd(contested).state()).isEqualTo(JobState.SUCCEEDED);
                slow.kind.gate.release();

                UUID shared = quick.submit("a", 10, 1, Collections.nCopies(6, "block"));
                await().until(() -> slow.kind.gate.hasQueuedThreads() && quick.kind.gate.hasQueuedThreads());
                slow.kind.gate.release(6);
                quick.kind.gate.release(6);

                assertThat(quick.awaitEnd(shared).done()).isEqualTo(6);
                assertThat(quick.points(shared)).extracting(Point::index).containsExactly(0, 1, 2, 3, 4, 5);
                assertThat(quick.job(contested).done()).isOne();
                assertThat(quick.points(contested)).hasSize(1);
            }
        }
    }

    @Test
    void aLostTaskRunsAgainWholeAndNotAPointAtATime() {
        try (Rig slow = new Rig(database, "dryrack.worker.heartbeat=1h")) {
            UUID lost = slow.submit("a", 0, 4, List.of("block", "answer", "answer", "answer"));
            await().until(() -> slow.kind.runsOf(0) == 1);
            try (Rig quick = new Rig(database)) {
                quick.kind.gate.release();

                assertThat(quick.awaitEnd(lost).done()).isEqualTo(4);
                assertThat(quick.bean(JdbcClient.class)
                                .sql("select count(distinct xmin::text) from points")
                                .query(Integer.class)
                                .single())
                        .as("commits")
                        .isOne();
            }
        }
    }

    @Test
    void aWorkerOfAnotherModelVersionWaitsItsTurnAndThenBeginsTheJobAgain() {
        Rig old = new Rig(database, "dryrack.worker.model-version=old");
        UUID id = old.submit("a", 0, 1, List.of("answer", "spin", "answer", "answer"));
        await().until(() -> old.kind.spinning.get() == 1);
        try (Rig upgraded = new Rig(database, "dryrack.worker.model-version=new", "dryrack.worker.point-time=1s")) {
            upgraded.awaitEnd(upgraded.submit("a", 10, 1, List.of("answer")));
            assertThat(upgraded.kind.runs).containsOnlyKeys(10);
            assertThat(upgraded.job(id).modelVersion()).isEqualTo("old");

            old.close();

            assertThat(upgraded.awaitEnd(id).modelVersion()).isEqualTo("new");
            assertThat(upgraded.kind.runs).containsOnlyKeys(10, 0, 1, 2, 3);
            assertThat(upgraded.points(id)).extracting(Point::index).containsExactly(0, 1, 2, 3);
        }
    }
}
