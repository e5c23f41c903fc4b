package dev.dryrack.worker.device;

import static java.util.Objects.requireNonNull;

import com.github.kagkarlsson.scheduler.task.ExecutionComplete;
import com.github.kagkarlsson.scheduler.task.ExecutionOperations;
import com.github.kagkarlsson.scheduler.task.helper.CustomTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import dev.dryrack.db.job.JobPlans;
import dev.dryrack.db.job.JobState;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.db.queue.DeviceQueue;
import dev.dryrack.db.queue.DeviceQueue.Turn;
import dev.dryrack.job.Evaluation;
import dev.dryrack.job.JobPlan;
import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.RealDevice;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.worker.Presence;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Measures a task's point, and stores it in the transaction that removes the task and adds the job's next. */
@Component
class DeviceTasks {
    private static final Logger LOG = LoggerFactory.getLogger(DeviceTasks.class);
    private static final int MAX_TRIES = 4;

    private final JobStore jobs;
    private final JobPlans plans;
    private final DeviceQueue queue;
    private final Presence presence;
    private final TransactionTemplate transaction;
    private final DeviceSettings settings;

    DeviceTasks(
            JobStore jobs,
            JobPlans plans,
            DeviceQueue queue,
            Presence presence,
            TransactionTemplate transaction,
            DeviceSettings settings) {
        this.jobs = jobs;
        this.plans = plans;
        this.queue = queue;
        this.presence = presence;
        this.transaction = transaction;
        this.settings = settings;
    }

    /** The handler, as db-scheduler wants it, for the tasks of this device's model. */
    CustomTask<Void> on(LocalDevice device) {
        String model = device.description().name();
        return Tasks.custom(model, Void.class)
                .onFailure(DeviceTasks::retry)
                .onDeadExecution(DeviceTasks::retry)
                .execute((instance, context) -> {
                    Turn turn = Turn.parse(model, instance.getId());
                    Consumer<StoredJob> store =
                            start(turn).map(job -> run(job, turn, device)).orElse(job -> {});
                    return (complete, operations) -> transaction.executeWithoutResult(status -> jobs.lock(turn.job())
                            .filter(job -> queue.remove(turn, complete.getExecution().version))
                            .ifPresent(store));
                });
    }

    private static void retry(ExecutionComplete failure, ExecutionOperations<Void> operations) {
        LOG.warn(
                "{} was not finished, and will run again",
                failure.getExecution().taskInstance.getId());
        operations.reschedule(failure, failure.getExecution().executionTime);
    }

    private Optional<StoredJob> start(Turn turn) {
        return requireNonNull(transaction.execute(status -> {
            Optional<StoredJob> job =
                    jobs.lock(turn.job()).filter(found -> !found.state().ended());
            job.filter(found -> found.state() == JobState.QUEUED).ifPresent(found -> found.start(Kinds.MODEL_VERSION));
            return job;
        }));
    }

    private Consumer<StoredJob> run(StoredJob job, Turn turn, LocalDevice device) {
        JobPlan plan;
        try {
            plan = plans.of(job);
        } catch (InvalidInputException e) {
            return locked -> jobs.abort(locked, JobState.FAILED, "this worker cannot read the job: " + e.getMessage());
        }
        try {
            Evaluation evaluation = queue.countTry(turn) > MAX_TRIES
                    ? plan.failed(
                            turn.point(),
                            "gave up: its worker died, or could not store it, on each of " + MAX_TRIES + " tries")
                    : measure(plan, turn, device);
            return locked -> store(locked, turn, device.description(), evaluation);
        } catch (CancellationException e) {
            return locked -> queue.add(turn, locked.priority());
        } finally {
            if (turn.point() == job.total() - 1) {
                // Lets go of the device's memory until the next job.
                device.process().close();
            }
        }
    }

    private Evaluation measure(JobPlan plan, Turn turn, LocalDevice device) {
        try (Presence.Permit permit = presence.permit(turn.job())) {
            return plan.onDevice().orElseThrow().run(turn.point(), device.bench(settings.pointTime(), permit::revoked));
        } catch (InvalidInputException e) {
            return plan.failed(turn.point(), e.getMessage());
        }
    }

    /** Every artifact is stored, since a measurement cannot be made again. */
    private void store(StoredJob job, Turn turn, RealDevice device, Evaluation evaluation) {
        Map<String, String> details = new TreeMap<>(job.provenance().details());
        // Workers with the same model may have different drivers, and the job then names them all.
        Map.of(
                        "device",
                        device.name(),
                        "vendor",
                        device.vendor(),
                        "driver",
                        device.driver(),
                        "platform",
                        device.platform())
                .forEach((key, value) ->
                        details.merge(key, value, (known, own) -> known.contains(own) ? known : known + "; " + own));
        job.setDetails(details);
        Map<String, byte[]> artifacts = evaluation.artifacts().stream()
                .collect(Collectors.toMap(
                        Artifact::name, artifact -> artifact.content().get()));
        jobs.record(job, List.of(evaluation), Map.of(turn.point(), artifacts));
        if (!job.state().ended()) {
            queue.add(new Turn(turn.model(), turn.job(), turn.point() + 1), job.priority());
        }
    }
}
