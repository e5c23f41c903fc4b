package dev.dryrack.worker;

import static java.util.Objects.requireNonNull;

import dev.dryrack.db.connection.Connections;
import dev.dryrack.db.job.JobStore;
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

    private final JobStore jobs;
    private final TransactionTemplate transaction;
    private final boolean pooled;

    JobTurns(JobStore jobs, TransactionTemplate transaction, Connections connections) {
        this.jobs = jobs;
        this.transaction = transaction;
        this.pooled = connections.pooled();
    }

    /** Applies a change to the locked job, in one transaction. A job that has been deleted is passed over. */
    void change(UUID job, Commit change) {
        for (long pause = FIRST_PAUSE_NANOS;
                !tryChange(job, change);
                pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS)) {
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(pause));
        }
    }

    private boolean tryChange(UUID job, Commit change) {
        return requireNonNull(transaction.execute(status -> {
            if (pooled && !jobs.tryTurn(job)) {
                return false;
            }
            jobs.lock(job).ifPresent(change::apply);
            return true;
        }));
    }
}
