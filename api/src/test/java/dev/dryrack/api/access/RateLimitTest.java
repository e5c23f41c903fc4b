package dev.dryrack.api.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.dryrack.api.http.Refusal;
import io.github.bucket4j.TimeMeter;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RateLimitTest {
    private final AtomicLong nanos = new AtomicLong();
    private final RateLimit limit = new RateLimit(10, new TimeMeter() {
        @Override
        public long currentTimeNanos() {
            return nanos.get();
        }

        @Override
        public boolean isWallClockBased() {
            return false;
        }
    });

    @Test
    void anOwnerPastTheRateWaitsAndAnotherDoesNot() {
        IntStream.range(0, 10).forEach(i -> limit.charge("flooder"));

        Refusal refusal = catchThrowableOfType(Refusal.class, () -> limit.charge("flooder"));
        assertThat(refusal.status().value()).isEqualTo(429);
        assertThat(refusal.retryAfter()).isEqualTo(Duration.ofSeconds(1));
        limit.charge("other");

        nanos.addAndGet(Duration.ofMillis(100).toNanos());
        limit.charge("flooder");
        assertThatThrownBy(() -> limit.charge("flooder")).isInstanceOf(Refusal.class);
    }
}
