package dev.dryrack.worker;

import com.github.kagkarlsson.scheduler.task.Execution;
import com.github.kagkarlsson.scheduler.task.ExecutionComplete;
import com.github.kagkarlsson.scheduler.task.ExecutionOperations;
import com.github.kagkarlsson.scheduler.task.helper.CustomTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import dev.dryrack.db.connection.Outages;
import dev.dryrack.db.job.JobState;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.db.queue.Counters;
import dev.dryrack.db.queue.Task;
import dev.dryrack.db.queue.TaskQueue;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.stereotype.Component;

/**
 * Keeps the queue's promise: a task runs at least once, and its results are stored exactly once.
 *
 * <p>Results commit together with the task's removal, and that removal is refused to a worker that has been
 * given up for dead. A task whose worker was lost is a suspect. It runs again with a worker to itself, and if
 * it is lost again it is split into single points. So a point which kills workers is told apart from those that only
 * died beside it. A measurement whose instrument failed is tried again in the same way.
 */
@Component
class TaskHandler {
    private static final Logger LOG = LoggerFactory.getLogger(TaskHandler.class);
    private static final int MAX_TRIES_ALONE = 3;

    private final JobStore jobs;
    private final TaskQueue queue;
    private final JobTurns turns;
    private final Counters counters;
    private final Pacing pacing;
    private final PointRunner points;
    private final ArtifactRenderer artifacts;
    private final Membership membership;
    private final Watchdog watchdog;
    private final ReadWriteLock host = new ReentrantReadWriteLock(true);

    TaskHandler(
            JobStore jobs,
            TaskQueue queue,
            JobTurns turns,
            Counters counters,
            Pacing pacing,
            PointRunner points,
            ArtifactRenderer artifacts,
            Membership membership,
            Watchdog watchdog) {
        this.jobs = jobs;
        this.queue = queue;
        this.turns = turns;
        this.counters = counters;
        this.pacing = pacing;
        this.points = points;
        this.artifacts = artifacts;
        this.membership = membership;
        this.watchdog = watchdog;
    }

    /** The handler as db-scheduler wants it, for a lane that simulates or one that has an instrument. */
    CustomTask<?>[] tasksOn(@Nullable Instrument instrument) {
        return TaskQueue.NAMES.stream()
                .map(name -> Tasks.custom(name, Void.class)
                        .onFailure(this::retry)
                        .onDeadExecution(this::retry)
                        .execute((instance, context) -> {
                            Task task = Task.parse(instance.getId());
                            Commit commit = execute(name, task, instrument);
                            return (complete, operations) -> commitPatiently(task, complete, commit);
                        }))
                .toArray(CustomTask<?>[]::new);
    }

    private Commit execute(String name, Task task, @Nullable Instrument instrument) {
        Optional<Lock> share = shareOfHost(task, instrument);
        share.ifPresent(Lock::lock);
        try (Permit permit = membership.permit(task)) {
            int tries = task.suspect() ? queue.countTry(name, task) : 0;
            if (tries > MAX_TRIES_ALONE) {
                return giveUp(task, afterAllTries("its worker died, or could not store it"));
            }
            try {
                return watchdog.run(permit, () -> run(task, instrument, permit), () -> pacing.showRunning(task))
                        .orElseGet(() -> ranAway(task));
            } catch (InstrumentFailure e) {
                if (tries < MAX_TRIES_ALONE) {
                    throw e;
                }
                return giveUp(task, afterAllTries(String.valueOf(e.getMessage())));
            }
        } finally {
            share.ifPresent(Lock::unlock);
        }
    }

    /** Simulations share the host's processors. A suspect, or a measurement of those processors, has them to itself. */
    private Optional<Lock> shareOfHost(Task task, @Nullable Instrument instrument) {
        if (task.suspect() || (instrument != null && instrument.usesHost())) {
            return Optional.of(host.writeLock());
        }
        return instrument == null ? Optional.of(host.readLock()) : Optional.empty();
    }

    private Commit run(Task task, @Nullable Instrument instrument, Permit permit) {
        try (var unused = MDC.putCloseable("job", task.job().toString())) {
            return task instanceof Task.Render render
                    ? artifacts.render(render, permit)
                    : admitted((Task.Points) task, (job, range) -> points.run(job, range, instrument, permit));
        }
    }

    private Commit giveUp(Task task, String why) {
        return task instanceof Task.Render render
                ? artifacts.fail(render, why)
                : admitted((Task.Points) task, (job, range) -> points.fail(job, range, why));
    }

    /** The whole job fails, since each further point might cost another core. */
    private Commit ranAway(Task task) {
        String why = "the model did not stop when its time was up, which is a fault in Dryrack";
        return task instanceof Task.Render render
                ? artifacts.fail(render, why)
                : job -> jobs.abort(job, JobState.FAILED, why);
    }

    private Commit admitted(Task.Points range, BiFunction<StoredJob, Task.Points, Commit> work) {
        return pacing.admit(range)
                .map(job -> pacing.startingFirst(work.apply(job, range)))
                .orElse(job -> pacing.postpone(job, range));
    }

    private static String afterAllTries(String why) {
        return "gave up when " + MAX_TRIES_ALONE + " more tries had failed: " + why;
    }

    /** A full disk or a busy pool says nothing against the task, so its results wait and no try is used up. */
    private void commitPatiently(Task task, ExecutionComplete execution, Commit commit) {
        while (true) {
            try {
                commit(task, execution, commit);
                return;
            } catch (RuntimeException e) {
                if (membership.stopping() || !(Outages.isDiskFull(e) || Outages.isNoConnection(e))) {
                    throw e;
                }
                LOG.warn(
                        "Cannot store {} yet, as {}",
                        task.id(),
                        Outages.isDiskFull(e) ? "the database's disk is full" : "no connection is free");
                LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(2));
            }
        }
    }

    private void commit(Task task, ExecutionComplete execution, Commit commit) {
        Execution claim = execution.getExecution();
        turns.change(task.job(), job -> {
            if (queue.remove(claim.getTaskName(), task, claim.version)) {
                commit.apply(job);
            } else {
                LOG.info("Dropped {}: its job has ended, or another worker has taken it over", task.id());
            }
        });
    }

    private void retry(ExecutionComplete failure, ExecutionOperations<Void> operations) {
        Task task = Task.parse(failure.getExecution().taskInstance.getId());
        LOG.warn("{} was not finished, and will run again", task.id());
        List<Task> suspects = task.suspects();
        if (suspects.equals(List.of(task))) {
            // In place, so that it keeps its count of tries.
            operations.reschedule(failure, failure.getExecution().executionTime);
            return;
        }
        commit(task, failure, job -> {
            counters.add(Counters.Name.LOST_TASKS, 1);
            suspects.forEach(suspect -> queue.add(suspect, job.ticket()));
        });
    }
}
