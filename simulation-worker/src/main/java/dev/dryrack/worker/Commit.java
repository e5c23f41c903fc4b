package dev.dryrack.worker;

import dev.dryrack.db.job.StoredJob;

/** What to store once a task has run. It is applied to the locked job, in the transaction that dequeues the task. */
@FunctionalInterface
interface Commit {
    Commit NOTHING = job -> {};

    void apply(StoredJob job);
}
