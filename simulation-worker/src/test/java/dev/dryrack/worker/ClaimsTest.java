package dev.dryrack.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.dryrack.db.TestDatabase;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class ClaimsTest {
    @Test
    void oneThreadClaimsOneTaskThoughThePlannerTakesTheQueueForNearlyEmpty() {
        try (Rig rig = new Rig(TestDatabase.create(), "dryrack.worker.threads=1")) {
            JdbcClient jdbc = rig.bean(JdbcClient.class);
            rig.submit("a", 0, 1, List.of("block"));
            await().atMost(Duration.ofMinutes(1)).until(() -> rig.kind.runsOf(0) == 1);
            jdbc.sql("analyze tasks").update();
            for (int value = 1; value <= 5; value++) {
                rig.submit("a", value, 1, List.of("block"));
            }

            rig.kind.gate.release();
            await().atMost(Duration.ofMinutes(1)).until(() -> rig.kind.runsOf(1) == 1);

            assertThat(jdbc.sql("select picked from tasks order by execution_time")
                            .query(Boolean.class)
                            .list())
                    .containsExactly(true, false, false, false, false);
        }
    }
}
