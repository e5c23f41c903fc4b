package dev.dryrack.worker;

import com.github.kagkarlsson.scheduler.task.ExecutionComplete;
import com.github.kagkarlsson.scheduler.task.ExecutionOperations;
import com.github.kagkarlsson.scheduler.task.helper.CustomTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.queue.Counters;
import dev.dryrack.db.queue.Task;
import dev.dryrack.db.queue.TaskQueue;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Keeps the queue's promise: a task runs at least once, and its results are stored exactly once.
 *
 * <p>Results commit together with the task's removal, and that removal is refused to a worker that has been
 * given up for dead. A task whose worker was lost is a suspect. It is split into single points, and each runs with the
 * worker to itself, so that a point which kills workers is told apart from those that only died beside it.
 */
@Component
class TaskHandler {
    private static final Logger LOG = LoggerFactory.getLogger(TaskHandler.class);
    private static final int MAX_TRIES_ALONE = 3;

    private final JobStore jobs;
    private final TaskQueue queue;
    private final TransactionTemplate transaction;
    private final Counters counters;
    private final Pacing pacing;
    private final PointRunner points;
    private final ArtifactRenderer artifacts;
    private final ReadWriteLock threads = new ReentrantReadWriteLock(true);

    TaskHandler(
            JobStore jobs,
            TaskQueue queue,
            TransactionTemplate transaction,
            Counters counters,
            Pacing pacing,
            PointRunner points,
            ArtifactRenderer artifacts) {
        this.jobs = jobs;
        this.queue = queue;
        this.transaction = transaction;
        this.counters = counters;
        this.pacing = pacing;
        this.points = points;
        this.artifacts = artifacts;
    }

    /** The handler as db-scheduler wants it, for the tasks of that name. */
    CustomTask<Void> named(String name) {
        return Tasks.custom(name, Void.class)
                .onFailure(this::retry)
                .onDeadExecution(this::retry)
                .execute((instance, context) -> {
                    Task task = Task.parse(instance.getId());
                    Commit commit = execute(task);
                    return (complete, operations) -> commit(task, complete, commit);
                });
    }

    private Commit execute(Task task) {
        Lock turn = task.suspect() ? threads.writeLock() : threads.readLock();
        turn.lock();
        try {
            MDC.put("job", task.job().toString());
            String givenUp = task.suspect() && queue.countTry(task) > MAX_TRIES_ALONE
                    ? "gave up: its worker died, or could not store it, on each of " + (MAX_TRIES_ALONE + 1) + " tries"
                    : null;
            if (task instanceof Task.Render render) {
                return artifacts.render(render, givenUp);
            }
            Task.Points range = (Task.Points) task;
            return pacing.admit(range)
                    .map(job -> pacing.startingFirst(points.run(job, range, givenUp)))
                    .orElse(job -> pacing.postpone(job, range));
        } finally {
            MDC.remove("job");
            turn.unlock();
        }
    }

    private void commit(Task task, ExecutionComplete execution, Commit commit) {
        transaction.executeWithoutResult(status -> jobs.lock(task.job()).ifPresent(job -> {
            if (queue.remove(task, execution.getExecution().version)) {
                commit.apply(job);
            } else {
                LOG.info("Dropped {}: its job has ended, or another worker has taken it over", task.id());
            }
        }));
    }

    private void retry(ExecutionComplete failure, ExecutionOperations<Void> operations) {
        Task task = Task.parse(failure.getExecution().taskInstance.getId());
        LOG.warn("{} was not finished, and will run again", task.id());
        if (task.suspect()) {
            // In place, so that it keeps its count of tries.
            operations.reschedule(failure, failure.getExecution().executionTime);
            return;
        }
        commit(task, failure, job -> {
            counters.add(Counters.Name.LOST_TASKS, 1);
            suspectsOf(task).forEach(suspect -> queue.add(suspect, job.owner(), job.priority()));
        });
    }

    private static Stream<Task> suspectsOf(Task task) {
        if (task instanceof Task.Render render) {
            return Stream.of(new Task.Render(render.job(), render.point(), render.artifact(), true));
        }
        Task.Points range = (Task.Points) task;
        return IntStream.range(range.first(), range.end())
                .mapToObj(index -> new Task.Points(range.job(), index, index + 1, true));
    }
}
