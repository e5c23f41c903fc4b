package dev.dryrack.api.access;

import dev.dryrack.api.http.Refusal;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.TimeMeter;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.http.HttpStatus;

/** Holds each owner to a number of requests a second, at this one server. */
final class RateLimit {
    private final int perSecond;
    private final TimeMeter clock;
    private final Map<String, Bucket> buckets = new ConcurrentHashMap<>();

    RateLimit(int perSecond, TimeMeter clock) {
        this.clock = clock;
        this.perSecond = perSecond;
    }

    void charge(String owner) {
        if (!buckets.computeIfAbsent(owner, any -> newBucket()).tryConsume(1)) {
            throw new Refusal(
                    HttpStatus.TOO_MANY_REQUESTS,
                    "an owner may make " + perSecond + " requests a second",
                    Duration.ofSeconds(1));
        }
    }

    private Bucket newBucket() {
        return Bucket.builder()
                .withCustomTimePrecision(clock)
                .addLimit(limit -> limit.capacity(perSecond).refillGreedy(perSecond, Duration.ofSeconds(1)))
                .build();
    }
}
