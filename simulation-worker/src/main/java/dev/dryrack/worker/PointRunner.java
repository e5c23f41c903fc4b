package dev.dryrack.worker;

import dev.dryrack.db.job.JobPlans;
import dev.dryrack.db.job.JobState;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.db.queue.Task;
import dev.dryrack.job.AnalysisPlan;
import dev.dryrack.job.Evaluation;
import dev.dryrack.job.JobPlan;
import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Runs the points of a task. */
@Component
class PointRunner {
    /** The length that tasks are cut to, from the pace of the one before. */
    private static final long TARGET_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    /** A task that turns out slower than that stops here, between points, and hands the rest back. */
    private static final long BUDGET_NANOS = TimeUnit.SECONDS.toNanos(1);
    /** Larger jobs make even their pictures on demand. */
    private static final int MAX_POINTS_THAT_KEEP_ARTIFACTS = 16;

    private final JobPlans plans;
    private final JobStore jobs;
    private final Pacing pacing;
    private final Presence presence;
    private final Guard guard;
    private final AnalysisRunner analyses;

    PointRunner(JobPlans plans, JobStore jobs, Pacing pacing, Presence presence, Guard guard, AnalysisRunner analyses) {
        this.plans = plans;
        this.jobs = jobs;
        this.pacing = pacing;
        this.presence = presence;
        this.guard = guard;
        this.analyses = analyses;
    }

    /** @param givenUp if not null, the error that the points end with instead of being tried again */
    Commit run(StoredJob job, Task.Points task, @Nullable String givenUp) {
        JobPlan plan;
        Optional<AnalysisPlan<?>> analysis;
        try {
            plan = plans.of(job);
            analysis = plan.analysis();
        } catch (InvalidInputException e) {
            return locked -> jobs.abort(locked, JobState.FAILED, "this worker cannot read the job: " + e.getMessage());
        }
        if (givenUp != null) {
            return analysis.isPresent()
                    ? locked -> jobs.abort(locked, JobState.FAILED, givenUp)
                    : commit(task, List.of(plan.failed(task.first(), givenUp)), Map.of(), 1);
        }
        try (Presence.Permit permit = presence.permit(job.id())) {
            return analysis.isPresent()
                    ? analyses.run(analysis.get(), permit)
                            .orElse(locked -> pacing.handBack(locked, task.first(), task.end()))
                    : simulate(plan, task, job.total() <= MAX_POINTS_THAT_KEEP_ARTIFACTS, permit);
        }
    }

    private Commit simulate(JobPlan plan, Task.Points task, boolean keepArtifacts, Presence.Permit permit) {
        InputFiles files = guard.openFiles();
        List<Evaluation> finished = new ArrayList<>();
        Map<Integer, Map<String, byte[]>> artifacts = new HashMap<>();
        long began = System.nanoTime();
        for (int next = task.first();
                next < task.end() && !permit.revoked() && System.nanoTime() - began < BUDGET_NANOS;
                next++) {
            int index = next;
            Function<Context, Evaluation> model = context -> {
                Evaluation evaluation = plan.run(index, context);
                if (keepArtifacts && evaluation.artifacts().stream().anyMatch(Artifact::kept)) {
                    artifacts.put(index, keptContents(evaluation));
                }
                return evaluation.withoutArtifacts();
            };
            Optional<Evaluation> evaluation =
                    guard.run(files, permit::revoked, model, error -> plan.failed(index, error));
            if (evaluation.isEmpty()) {
                break;
            }
            finished.add(evaluation.get());
        }
        double pace = (double) finished.size() * TARGET_NANOS / Math.max(1, System.nanoTime() - began);
        return commit(task, finished, artifacts, Task.Points.clampSize(pace));
    }

    private static Map<String, byte[]> keptContents(Evaluation evaluation) {
        return evaluation.artifacts().stream()
                .filter(Artifact::kept)
                .collect(Collectors.toMap(
                        Artifact::name, artifact -> artifact.content().get()));
    }

    private Commit commit(
            Task.Points task, List<Evaluation> finished, Map<Integer, Map<String, byte[]>> artifacts, int nextSize) {
        return job -> {
            jobs.record(job, finished, artifacts);
            pacing.handBack(job, task.first() + finished.size(), task.end());
            pacing.topUp(job, nextSize);
        };
    }
}
