package dev.dryrack.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.dryrack.db.TestDatabase;
import dev.dryrack.db.job.JobState;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.db.queue.WorkerRegistry;
import dev.dryrack.kind.Capability;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Measured points, on the queue that simulated ones use. Each test has hardware and values of its own. */
class InstrumentsTest {
    private static Rig rig;

    @BeforeAll
    static void start() {
        Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
        rig = new Rig(TestDatabase.create());
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    private static ScriptedInstrument open(Capability capability, boolean usesHost) {
        var instrument = new ScriptedInstrument(capability, usesHost);
        rig.bean(Lanes.class).open(instrument);
        return instrument;
    }

    @Test
    void aJobWaitsForItsHardwareAndItsPrivileges() {
        Capability plain = Capability.ofDevice("a", Set.of());
        Capability trusting = Capability.ofDevice("a", Set.of(Capability.KERNELS));
        UUID kernel = rig.submit("a", 100, 1, List.of("answer"), trusting);
        UUID elsewhere = rig.submit("a", 110, 1, List.of("answer"), Capability.ofDevice("absent", Set.of()));
        ScriptedInstrument first = open(plain, false);

        StoredJob job = rig.awaitEnd(rig.submit("a", 120, 1, List.of("answer", "answer"), plain));
        assertThat(job.provenance().details()).containsEntry("driver", "1.0");
        assertThat(first.measured).containsExactly(120, 121);
        assertThat(rig.bean(WorkerRegistry.class).anyOffers(trusting)).isFalse();

        ScriptedInstrument second = open(trusting, false);
        assertThat(rig.bean(WorkerRegistry.class).anyOffers(trusting)).isTrue();
        assertThat(rig.awaitEnd(kernel).state()).isEqualTo(JobState.SUCCEEDED);
        assertThat(second.measured).containsExactly(100);
        assertThat(rig.job(elsewhere).state()).isEqualTo(JobState.QUEUED);
    }

    @Test
    void ownersTakeTurnsAtADevice() {
        Capability device = Capability.ofDevice("b", Set.of());
        List<UUID> jobs = new ArrayList<>();
        IntStream.range(200, 205)
                .forEach(value -> jobs.add(rig.submit("flooder", value, 1, List.of("answer"), device)));
        jobs.add(rig.submit("other", 299, 1, List.of("answer"), device));

        ScriptedInstrument instrument = open(device, false);
        jobs.forEach(rig::awaitEnd);

        assertThat(instrument.measured.subList(0, 3)).containsExactlyInAnyOrder(200, 201, 299);
    }

    @Test
    void aCrashIsTriedAgainAndBadInputIsNot() {
        Capability device = Capability.ofDevice("c", Set.of());
        ScriptedInstrument instrument = open(device, false);
        instrument.failuresLeft.set(4 + 3);

        UUID id = rig.submit("a", 300, 1, List.of("answer", "answer", "throw"), device);

        assertThat(rig.awaitEnd(id).state()).isEqualTo(JobState.SUCCEEDED);
        assertThat(instrument.measured).containsExactly(300, 300, 300, 300, 301, 301, 301, 301, 302);
        assertThat(rig.points(id).get(0).error()).isEqualTo("gave up when 3 more tries had failed: the driver crashed");
        assertThat(rig.points(id).get(1).metrics()).containsEntry("time", 301.0);
    }

    @ParameterizedTest
    @CsvSource({"400, true", "500, false"})
    void simulationsWaitOnlyWhileTheHostItselfIsMeasured(int value, boolean usesHost) {
        Capability device = Capability.ofDevice("d" + value, Set.of());
        open(device, usesHost);
        UUID measured = rig.submit("a", value, 1, List.of("block"), device);
        await().until(() -> rig.kind.runsOf(value) == 1);

        UUID simulated = rig.submit("a", value + 1, 1, List.of("answer"));
        await().during(Duration.ofSeconds(1)).until(() -> rig.kind.runsOf(value + 1) == (usesHost ? 0 : 1));

        rig.kind.gate.release();
        assertThat(List.of(rig.awaitEnd(measured), rig.awaitEnd(simulated)))
                .allMatch(job -> job.state() == JobState.SUCCEEDED);
    }
}
