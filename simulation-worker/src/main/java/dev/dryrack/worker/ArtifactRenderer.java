package dev.dryrack.worker;

import static java.util.Objects.requireNonNullElse;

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

    private final Guard guard;
    private final String modelVersion;

    ArtifactRenderer(
            JobStore jobs,
            JobPlans plans,
            ArtifactRepository artifacts,
            TaskQueue queue,
            WorkerRegistry workers,
            Guard guard,
            WorkerSettings settings) {
        this.jobs = jobs;
        this.plans = plans;
        this.artifacts = artifacts;
        this.queue = queue;
        this.workers = workers;

        this.guard = guard;
        this.modelVersion = settings.modelVersion();
    }

    /** A worker of the job's own model version is left to do it. When none remains, this one's model stands in. */
    Commit render(Task.Render task, Permit permit) {
        StoredJob job = jobs.find(task.job()).orElse(null);
        if (job == null) {
            return Commit.NOTHING;
        }
        Commit later = locked -> queue.addLater(task, locked.ticket());
        if (!job.modelVersion().equals(modelVersion) && workers.anyOf(job.modelVersion())) {
            return later;
        }
        return guard.run(
                        guard.openFiles(),
                        permit,
                        context -> store(
                                task,
                                content(plans.of(job).simulated().run(task.point(), context), task.artifact()),
                                null),
                        error -> fail(task, error))
                .orElse(later);
    }

    Commit fail(Task.Render task, String why) {
        return store(task, null, why);
    }

    private static byte[] content(Evaluation evaluation, String name) {
        return evaluation.artifacts().stream()
                .filter(artifact -> artifact.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        "", requireNonNullElse(evaluation.point().error(), "running the point again did not give it")))
                .content()
                .get();
    }

    private Commit store(Task.Render task, byte @Nullable [] content, @Nullable String error) {
        return job -> {
            artifacts.save(new StoredArtifact(
                    new StoredArtifact.Key(task.job(), task.point(), task.artifact()),
                    content,
                    error,
                    job.modelVersion().equals(modelVersion) ? null : modelVersion));
            jobs.changed(job);
        };
    }
}
