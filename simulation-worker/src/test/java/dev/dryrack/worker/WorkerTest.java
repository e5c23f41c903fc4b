package dev.dryrack.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.dryrack.db.TestDatabase;
import dev.dryrack.db.job.JobState;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.job.Point;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One worker with one thread. Each test's points have values of their own. */
class WorkerTest {
    private static Rig rig;

    @BeforeAll
    static void start() {
        Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
        rig = new Rig(TestDatabase.create(), "dryrack.worker.point-time=4s");
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    @Test
    void aPointThatThrowsEndsWithAnErrorAndTheRestGoOn() {
        UUID id = rig.submit("a", 100, 3, List.of("answer", "throw", "answer"));

        assertThat(rig.awaitEnd(id).state()).isEqualTo(JobState.SUCCEEDED);
        assertThat(rig.points(id))
                .extracting(point -> point.metrics().get("time"))
                .containsExactly(100.0, null, 102.0);
        assertThat(rig.points(id).get(1).error()).contains("as scripted");
        assertThat(rig.kind.runsOf(101)).isOne();
    }

    @Test
    void aJobFailsIfNoPointRan() {
        StoredJob job = rig.awaitEnd(rig.submit("a", 200, 1, List.of("throw", "throw")));

        assertThat(job.state()).isEqualTo(JobState.FAILED);
        assertThat(job.error()).contains("as scripted");
    }

    @Test
    void aPointThatKeepsTakingItsTaskDownIsGivenUpAlone() {
        UUID id = rig.submit("a", 300, 3, List.of("answer", "crash", "answer"));

        assertThat(rig.awaitEnd(id).state()).isEqualTo(JobState.SUCCEEDED);
        assertThat(rig.points(id))
                .extracting(point -> point.metrics().get("time"))
                .containsExactly(300.0, null, 302.0);
        assertThat(rig.points(id).get(1).error()).contains("3 more tries");
        // Twice with its neighbours, and three times without.
        assertThat(rig.kind.runsOf(301)).isEqualTo(5);
    }

    @Test
    void aPointEndsWhenItsTimeIsUp() {
        assertThat(rig.awaitEnd(rig.submit("a", 400, 1, List.of("spin"))).error())
                .contains("4 s that a point may take");
    }

    @Test
    void cancellingStopsTheRunningPointAndKeepsTheFinishedOnes() {
        UUID id = rig.submit("a", 500, 1, List.of("answer", "spin", "spin"));
        await().until(() -> rig.kind.spinning.get() == 1);

        rig.bean(JobStore.class).cancel(id);

        await().until(() -> rig.kind.spinning.get() == 0);
        rig.awaitEnd(rig.submit("a", 510, 1, List.of("answer")));
        assertThat(rig.job(id).state()).isEqualTo(JobState.CANCELLED);
        assertThat(rig.points(id)).extracting(Point::index).containsExactly(0);
        assertThat(rig.kind.runsOf(502)).isZero();
    }

    @Test
    void aSmallJobPassesALongOne() {
        UUID longJob = rig.submit("a", 1000, 1, Collections.nCopies(2000, "block"));
        await().until(() -> rig.kind.runsOf(1000) == 1);
        UUID small = rig.submit("a", 600, 1, List.of("answer"));

        // With one thread, a job has two tasks in the queue.
        rig.kind.gate.release(2);

        assertThat(rig.awaitEnd(small).state()).isEqualTo(JobState.SUCCEEDED);
        assertThat(rig.job(longJob).done()).isEqualTo(2);
        rig.kind.gate.release(1998);
        assertThat(rig.awaitEnd(longJob).done()).isEqualTo(2000);
    }

    @Test
    void oneOwnersFloodDoesNotStarveAnother() {
        List<UUID> flood = IntStream.range(700, 730)
                .mapToObj(value -> rig.submit("flooder", value, 1, List.of("block")))
                .toList();
        await().until(() -> rig.kind.runsOf(700) == 1);
        UUID other = rig.submit("other", 799, 1, List.of("answer"));

        rig.kind.gate.release(2);

        assertThat(rig.awaitEnd(other).state()).isEqualTo(JobState.SUCCEEDED);
        assertThat(rig.job(flood.get(3)).state()).isEqualTo(JobState.QUEUED);
        rig.kind.gate.release(28);
        flood.forEach(rig::awaitEnd);
    }
}
