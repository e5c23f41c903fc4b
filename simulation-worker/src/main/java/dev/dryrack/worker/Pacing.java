package dev.dryrack.worker;

import dev.dryrack.db.job.JobState;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.db.queue.Task;
import dev.dryrack.db.queue.TaskQueue;
import dev.dryrack.db.queue.WorkerRegistry;
import dev.dryrack.job.Origin;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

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
    private final JobTurns turns;
    private final String modelVersion;

    Pacing(
            JobStore jobs,
            TaskQueue queue,
            WorkerRegistry workers,
            Membership membership,
            JobTurns turns,
            WorkerSettings settings) {
        this.jobs = jobs;
        this.queue = queue;
        this.workers = workers;
        this.membership = membership;
        this.turns = turns;
        this.modelVersion = settings.modelVersion();
    }

    /**
     * The task's job, unless it has ended or belongs to another model version. A queued job is started, except that a
     * brief one starts only {@linkplain #startingFirst with its commit}.
     */
    Optional<StoredJob> admit(Task.Points task) {
        Optional<StoredJob> found = jobs.find(task.job());
        if (found.filter(job -> job.state() == JobState.QUEUED && !job.isBrief())
                .isPresent()) {
            found = turns.change(task.job(), job -> {
                if (job.state() == JobState.QUEUED) {
                    start(job, Pace.ofFirst(task));
                }
            });
        }
        // No lock is needed: whatever ends a job or begins it again removes its tasks, which then cannot commit.
        return found.filter(job -> awaitsCommitToStart(job)
                || (job.state() == JobState.RUNNING && job.modelVersion().equals(modelVersion)));
    }

    /** Starts a job that was taken for brief, and has turned out not to be. */
    void showRunning(Task task) {
        try {
            if (jobs.find(task.job()).filter(Pacing::awaitsCommitToStart).isPresent()) {
                turns.change(task.job(), job -> {
                    if (awaitsCommitToStart(job)) {
                        job.start(modelVersion);
                        jobs.changed(job);
                    }
                });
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
            start(job, Pace.UNKNOWN);
        }
    }

    /** The time that a task may take. */
    Duration budget() {
        return Pace.budget(membership.liveThreads());
    }

    /** Puts back the points that a task did not reach, split among as many threads as they give work to. */
    void handBack(StoredJob job, int first, int end, Pace pace) {
        int size = Math.max(pace.smallestTask(), ceilDiv(end - first, window(job)));
        for (int from = first; from < end; from += size) {
            queue.add(new Task.Points(job.id(), from, Math.min(end, from + size), false), job.ticket());
        }
    }

    /** Gives a locked job its full number of tasks. */
    void topUp(StoredJob job, Pace pace) {
        if (job.pointsWithoutTask() == 0) {
            return;
        }
        int size = pace.taskSize(job.pointsWithoutTask(), membership.liveThreads());
        for (int tasks = queue.countOf(job.id()); tasks < window(job) && job.pointsWithoutTask() > 0; tasks++) {
            queue.add(job.nextTask(size), job.ticket());
        }
    }

    private void start(StoredJob job, Pace pace) {
        job.start(modelVersion);
        topUp(job, pace);
    }

    /** Measured jobs take turns at their hardware point by point. */
    private int window(StoredJob job) {
        return job.source() == Origin.MEASURED ? 1 : membership.liveThreads() + 1;
    }

    private static int ceilDiv(int dividend, int divisor) {
        return (dividend + divisor - 1) / divisor;
    }
}
