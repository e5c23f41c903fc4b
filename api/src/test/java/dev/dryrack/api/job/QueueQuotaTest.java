package dev.dryrack.api.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dryrack.api.http.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueueQuotaTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 3, 10, 11, 1234, 20_000})
    void anOwnerGetsExactlyTheLimitAndRoomAgainWhenAJobEnds(int limit) {
        AtomicInteger active = new AtomicInteger();
        QueueQuota quota = new QueueQuota(limit, owner -> active.get());
        for (int job = 0; job < limit; job++) {
            quota.requireRoom("a");
            active.incrementAndGet();
        }
        assertThatThrownBy(() -> quota.requireRoom("a")).isInstanceOf(Refusal.class);

        active.decrementAndGet();
        quota.requireRoom("a");
    }

    @Test
    void farFromTheLimitOneCountServesAHundredMoreJobsOfThatOwnerOnly() {
        List<String> counted = new ArrayList<>();
        QueueQuota quota = new QueueQuota(20_000, owner -> {
            counted.add(owner);
            return 0;
        });
        for (int job = 0; job < 101; job++) {
            quota.requireRoom("a");
        }
        quota.requireRoom("b");
        quota.requireRoom("a");

        assertThat(counted).containsExactly("a", "b", "a");
    }
}
