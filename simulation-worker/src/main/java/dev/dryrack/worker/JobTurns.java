package dev.dryrack.worker;

import static java.util.Objects.requireNonNull;

import dev.dryrack.db.connection.Connections;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.StoredJob;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Lets the threads of all workers change a job one at a time.
 *
 * <p>They queue for its row's lock. Behind a pooler that queue would hold every server, no heartbeat would get through,
 * and live workers would be given up for dead. So there a thread whose turn it is not lets go, and asks again later.
 */
@Component
class JobTurns {
    private static final long FIRST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private record Try(boolean hadTurn, Optional<StoredJob> job) {}

    private final JobStore jobs;
    private final TransactionTemplate transaction;
    private final boolean pooled;

    JobTurns(JobStore jobs, TransactionTemplate transaction, Connections connections) {
        this.jobs = jobs;
        this.transaction = transaction;
        this.pooled = connections.pooled();
    }

    /** Applies a change to the locked job in one transaction, and gives the job as it then is, unless it was deleted. */
    Optional<StoredJob> change(UUID id, Commit change) {
        for (long pause = FIRST_PAUSE_NANOS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS)) {
            Try attempt = requireNonNull(transaction.execute(status -> tryChange(id, change)));
            if (attempt.hadTurn()) {
                return attempt.job();
            }
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(pause));
        }
    }

    private Try tryChange(UUID id, Commit change) {
        if (pooled && !jobs.tryTurn(id)) {
            return new Try(false, Optional.empty());
        }
        Optional<StoredJob> job = jobs.lock(id);
        job.ifPresent(change::apply);
        return new Try(true, job);
    }
}
