package dev.dryrack.worker;

import static java.util.Objects.requireNonNull;

import dev.dryrack.db.job.JobState;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.db.queue.Task;
import dev.dryrack.db.queue.TaskQueue;
import dev.dryrack.db.queue.WorkerRegistry;
import dev.dryrack.job.Origin;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Starts jobs and feeds their tasks to the queue. A job has only one task more than there are live threads, so every
 * worker shares it and a job that comes later waits for about one task, not for the whole sweep.
 */
@Component
class Pacing {
    private static final Logger LOG = LoggerFactory.getLogger(Pacing.class);

    private final JobStore jobs;
    private final TaskQueue queue;
    private final WorkerRegistry workers;
    private final Membership membership;
    private final TransactionTemplate transaction;
    private final String modelVersion;

    Pacing(
            JobStore jobs,
            TaskQueue queue,
            WorkerRegistry workers,
            Membership membership,
            TransactionTemplate transaction,
            WorkerSettings settings) {
        this.jobs = jobs;
        this.queue = queue;
        this.workers = workers;
        this.membership = membership;
        this.transaction = transaction;
        this.modelVersion = settings.modelVersion();
    }

    /**
     * The task's job, unless it has ended or belongs to another model version. A queued job is started, except that a
     * brief one starts only {@linkplain #startingFirst with its commit}.
     */
    Optional<StoredJob> admit(Task.Points task) {
        Optional<StoredJob> brief = jobs.find(task.job()).filter(Pacing::awaitsCommitToStart);
        if (brief.isPresent()) {
            return brief;
        }
        return requireNonNull(transaction.execute(status -> jobs.lock(task.job())
                .map(job -> job.state() == JobState.QUEUED ? start(job, task.end() - task.first()) : job)
                .filter(job ->
                        job.state() == JobState.RUNNING && job.modelVersion().equals(modelVersion))));
    }

    /** Starts a job that was taken for brief, and has turned out not to be. */
    void showRunning(Task task) {
        try {
            if (jobs.find(task.job()).filter(Pacing::awaitsCommitToStart).isPresent()) {
                transaction.executeWithoutResult(status -> jobs.lock(task.job())
                        .filter(Pacing::awaitsCommitToStart)
                        .ifPresent(job -> {
                            job.start(modelVersion);
                            jobs.changed(job);
                        }));
            }
        } catch (RuntimeException e) {
            LOG.debug("Job {} stays queued until its commit", task.job(), e);
        }
    }

    private static boolean awaitsCommitToStart(StoredJob job) {
        return job.isBrief() && job.state() == JobState.QUEUED;
    }

    Commit startingFirst(Commit commit) {
        return job -> {
            if (job.state() == JobState.QUEUED) {
                job.start(modelVersion);
            }
            commit.apply(job);
        };
    }

    /**
     * Deals with a task that was not admitted. One job's points all come from one model version, so the task is left
     * for a worker of the job's version. If none is alive, as after an upgrade, the job begins again under this one.
     */
    void postpone(StoredJob job, Task.Points task) {
        if (job.state().ended()) {
            return;
        }
        if (workers.anyOf(job.modelVersion())) {
            queue.addLater(task, job.ticket());
        } else {
            LOG.info(
                    "No worker of model version {} is left; job {} begins again under {}",
                    job.modelVersion(),
                    job.id(),
                    modelVersion);
            jobs.reset(job);
            start(job, 1);
        }
    }

    /** Puts back the points that a task did not reach, split so that all threads can share them. */
    void handBack(StoredJob job, int first, int end) {
        int size = ceilDiv(end - first, window(job));
        for (int from = first; from < end; from += size) {
            queue.add(new Task.Points(job.id(), from, Math.min(end, from + size), false), job.ticket());
        }
    }

    /** Gives a locked job its full number of tasks, of at most {@code size} points each. */
    void topUp(StoredJob job, int size) {
        if (job.pointsWithoutTask() == 0) {
            return;
        }
        for (int tasks = queue.countOf(job.id()); tasks < window(job) && job.pointsWithoutTask() > 0; tasks++) {
            queue.add(job.nextTask(size), job.ticket());
        }
    }

    private StoredJob start(StoredJob job, int taskSize) {
        job.start(modelVersion);
        topUp(job, taskSize);
        return job;
    }

    /** Measured jobs take turns at their hardware point by point. */
    private int window(StoredJob job) {
        return job.source() == Origin.MEASURED ? 1 : membership.liveThreads() + 1;
    }

    private static int ceilDiv(int dividend, int divisor) {
        return (dividend + divisor - 1) / divisor;
    }
}
