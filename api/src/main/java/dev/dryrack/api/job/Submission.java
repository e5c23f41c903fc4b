package dev.dryrack.api.job;

import dev.dryrack.api.access.Caller;
import dev.dryrack.api.example.ExampleFiles;
import dev.dryrack.api.http.IdempotencyKey;
import dev.dryrack.api.http.Limits;
import dev.dryrack.db.job.Backlog;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.db.queue.Task;
import dev.dryrack.job.Assessment;
import dev.dryrack.job.JobRequest;
import dev.dryrack.job.Origin;
import dev.dryrack.kind.Simulator;
import dev.dryrack.registry.Kinds;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Queues a request that has been admitted, once however often it is sent. */
@Component
class Submission {
    /** About a quarter of a second. Later tasks are sized by the pace of those before them. */
    private static final double FIRST_TASK_WORK = 2e6;

    /** About 50 ms. */
    private static final double BRIEF_WORK = 5e5;

    private final Admission admission;
    private final Kinds kinds;
    private final ExampleFiles examples;
    private final JobStore jobs;
    private final QueueQuota quota;

    Submission(Admission admission, Kinds kinds, ExampleFiles examples, JobStore jobs, Limits limits, Backlog backlog) {
        this.admission = admission;
        this.kinds = kinds;
        this.examples = examples;
        this.jobs = jobs;
        this.quota = new QueueQuota(limits.queuedJobs(), backlog::activeJobsOf);
    }

    StoredJob submit(JsonNode body, Caller caller, @Nullable String idempotencyKey) {
        JobRequest request = JobRequest.fromJson(body);
        if (idempotencyKey == null) {
            return store(admission.admit(request, caller), caller, job -> {});
        }
        var key = IdempotencyKey.of(idempotencyKey, request.toJson());
        return key.once(
                        () -> jobs.madeWith(caller.owner(), key.value()),
                        () -> List.of(store(
                                admission.admit(request, caller),
                                caller,
                                job -> job.setIdempotency(key.value(), key.digest()))))
                .get(0);
    }

    private StoredJob store(Admission.Admitted admitted, Caller caller, Consumer<StoredJob> finishing) {
        quota.requireRoom(caller.owner());
        Assessment assessment = admitted.assessment();
        Origin source = assessment.needs().simulates() ? Origin.SIMULATED : Origin.MEASURED;
        StoredJob job =
                new StoredJob(caller.owner(), admitted.request(), source, assessment.points(), assessment.machines());
        finishing.accept(job);
        job.setNeeds(assessment.needs());
        job.addDetails(admitted.provenance());
        boolean brief = source == Origin.SIMULATED
                && kinds.require(job.kind()) instanceof Simulator
                && assessment.points() == 1
                && assessment.heaviestPoint() < BRIEF_WORK;
        if (brief) {
            job.markBrief();
        }
        examples.store(assessment.files());
        jobs.submit(
                job,
                Task.Points.clampSize(FIRST_TASK_WORK / assessment.heaviestPoint()),
                assessment.files(),
                admitted.inputs());
        return job;
    }
}
