package dev.dryrack.api.job;

import dev.dryrack.api.http.Refusal;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToIntFunction;
import org.springframework.http.HttpStatus;

/**
 * Limits an owner's jobs that have not ended. Counting them takes longer the more there are, so one count vouches for
 * a tenth of the room that it finds, and near the limit every job is counted.
 */
final class QueueQuota {
    /** Also how far past the limit each further server can let an owner go. */
    private static final int MAX_UNCOUNTED = 100;

    private final int limit;
    private final ToIntFunction<String> activeJobsOf;
    private final Map<String, AtomicInteger> uncounted = new ConcurrentHashMap<>();

    QueueQuota(int limit, ToIntFunction<String> activeJobsOf) {
        this.limit = limit;
        this.activeJobsOf = activeJobsOf;
    }

    void requireRoom(String owner) {
        AtomicInteger allowance = uncounted.computeIfAbsent(owner, first -> new AtomicInteger());
        if (allowance.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
            return;
        }
        int room = limit - activeJobsOf.applyAsInt(owner);
        if (room <= 0) {
            throw new Refusal(
                    HttpStatus.TOO_MANY_REQUESTS,
                    "an owner may have " + limit + " jobs queued or running",
                    Duration.ofSeconds(5));
        }
        allowance.set(Math.min(MAX_UNCOUNTED, room / 10));
    }
}
