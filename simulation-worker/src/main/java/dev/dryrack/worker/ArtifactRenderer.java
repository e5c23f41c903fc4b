package dev.dryrack.worker;

import dev.dryrack.db.job.ArtifactRepository;
import dev.dryrack.db.job.JobPlans;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.StoredArtifact;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.db.queue.Task;
import dev.dryrack.db.queue.TaskQueue;
import dev.dryrack.db.queue.WorkerRegistry;
import dev.dryrack.job.Evaluation;
import dev.dryrack.schema.InvalidInputException;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes an artifact that was not stored with its point, by running the point again. */
@Component
class ArtifactRenderer {
    private final JobStore jobs;
    private final JobPlans plans;
    private final ArtifactRepository artifacts;
    private final TaskQueue queue;
    private final WorkerRegistry workers;
    private final Presence presence;
    private final Guard guard;
    private final String modelVersion;

    ArtifactRenderer(
            JobStore jobs,
            JobPlans plans,
            ArtifactRepository artifacts,
            TaskQueue queue,
            WorkerRegistry workers,
            Presence presence,
            Guard guard,
            WorkerSettings settings) {
        this.jobs = jobs;
        this.plans = plans;
        this.artifacts = artifacts;
        this.queue = queue;
        this.workers = workers;
        this.presence = presence;
        this.guard = guard;
        this.modelVersion = settings.modelVersion();
    }

    /** @param givenUp if not null, the error to store instead of trying again */
    Commit render(Task.Render task, @Nullable String givenUp) {
        StoredJob job = jobs.find(task.job()).orElse(null);
        if (job == null) {
            return Commit.NOTHING;
        }
        Commit later = locked -> queue.addLater(task, locked.owner(), locked.priority());
        if (givenUp != null) {
            return store(task, null, givenUp);
        }
        if (!job.modelVersion().equals(modelVersion)) {
            return workers.anyOf(job.modelVersion())
                    ? later
                    : store(
                            task,
                            null,
                            "it is made on demand, and no worker has this job's model version, " + job.modelVersion()
                                    + "; run the job again");
        }
        return guard.run(
                        guard.openFiles(),
                        presence::stopping,
                        context ->
                                store(task, content(plans.of(job).run(task.point(), context), task.artifact()), null),
                        error -> store(task, null, error))
                .orElse(later);
    }

    private static byte[] content(Evaluation evaluation, String name) {
        return evaluation.artifacts().stream()
                .filter(artifact -> artifact.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("", "running the point again did not give it"))
                .content()
                .get();
    }

    private Commit store(Task.Render task, byte @Nullable [] content, @Nullable String error) {
        return job -> {
            artifacts.save(new StoredArtifact(
                    new StoredArtifact.Key(task.job(), task.point(), task.artifact()), content, error));
            jobs.changed(job);
        };
    }
}
