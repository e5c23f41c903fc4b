package dev.dryrack.worker;

import static java.util.Objects.requireNonNull;

import dev.dryrack.db.job.JobPlans;
import dev.dryrack.db.job.JobState;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.PointBatch;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.db.queue.Task;
import dev.dryrack.job.AnalysisPlan;
import dev.dryrack.job.Evaluation;
import dev.dryrack.job.InquiryPlan;
import dev.dryrack.job.JobPlan;
import dev.dryrack.job.MeasuredPlan;
import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.schema.InvalidInputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Runs the points of a task, on a model or on an instrument. */
@Component
class PointRunner {
    /** Larger simulated jobs make even their pictures on demand. */
    private static final int MAX_POINTS_THAT_KEEP_ARTIFACTS = 16;

    private final JobPlans plans;
    private final JobStore jobs;
    private final Pacing pacing;
    private final Guard guard;
    private final AnalysisRunner analyses;

    PointRunner(JobPlans plans, JobStore jobs, Pacing pacing, Guard guard, AnalysisRunner analyses) {
        this.plans = plans;
        this.jobs = jobs;
        this.pacing = pacing;
        this.guard = guard;
        this.analyses = analyses;
    }

    /** @param instrument that of the lane which claimed the task, if it has one */
    Commit run(StoredJob job, Task.Points task, @Nullable Instrument instrument, Permit permit) {
        Commit handBack = locked -> pacing.handBack(locked, task.first(), task.end(), Pace.UNKNOWN);
        return withPlan(job, plan -> {
            if (plan instanceof InquiryPlan<?> inquiry) {
                return analyses.run(inquiry, permit).orElse(handBack);
            }
            if (plan instanceof AnalysisPlan<?> analysis) {
                return analyses.run(analysis, permit).orElse(handBack);
            }
            if (plan instanceof MeasuredPlan<?> measured) {
                return measure(measured, task, requireNonNull(instrument), permit);
            }
            boolean small = job.total() <= MAX_POINTS_THAT_KEEP_ARTIFACTS;
            return evaluate(plan, task, plan.simulated()::run, artifact -> small && artifact.kept(), permit);
        });
    }

    /** Ends a task of one point with an error. */
    Commit fail(StoredJob job, Task.Points task, String why) {
        return withPlan(
                job,
                plan -> plan instanceof AnalysisPlan || plan instanceof InquiryPlan
                        ? locked -> jobs.abort(locked, JobState.FAILED, why)
                        : commit(task, List.of(plan.failed(task.first(), why)), Map.of(), Pace.UNKNOWN));
    }

    private Commit withPlan(StoredJob job, Function<JobPlan, Commit> work) {
        try {
            return work.apply(plans.of(job));
        } catch (InvalidInputException e) {
            return locked -> jobs.abort(locked, JobState.FAILED, "this worker cannot read the job: " + e.getMessage());
        }
    }

    /** Every artifact is kept, since a measurement cannot be made again. */
    private Commit measure(MeasuredPlan<?> plan, Task.Points task, Instrument instrument, Permit permit) {
        Commit points = evaluate(
                plan, task, (index, context) -> instrument.measure(plan, index, context), artifact -> true, permit);
        if (task.end() == plan.sweep().size() || permit.revoked()) {
            instrument.release();
        }
        Map<String, String> provenance = instrument.provenance();
        return job -> {
            job.addDetails(provenance);
            points.apply(job);
        };
    }

    private Commit evaluate(
            JobPlan plan,
            Task.Points task,
            BiFunction<Integer, Context, Evaluation> point,
            Predicate<Artifact> keep,
            Permit permit) {
        InputFiles files = guard.openFiles();
        List<Evaluation> finished = new ArrayList<>();
        Map<Integer, Map<String, byte[]>> artifacts = new HashMap<>();
        long budget = pacing.budget().toNanos();
        long began = System.nanoTime();
        for (int next = task.first();
                next < task.end() && !permit.revoked() && System.nanoTime() - began < budget;
                next++) {
            int index = next;
            Function<Context, Evaluation> model = context -> {
                Evaluation evaluation = point.apply(index, context);
                if (evaluation.artifacts().stream().anyMatch(keep)) {
                    artifacts.put(index, contents(evaluation, keep));
                }
                return evaluation.withoutArtifacts();
            };
            Optional<Evaluation> evaluation = guard.run(files, permit, model, error -> plan.failed(index, error));
            if (evaluation.isEmpty()) {
                break;
            }
            finished.add(evaluation.get());
        }
        return commit(task, finished, artifacts, Pace.of(finished.size(), Duration.ofNanos(System.nanoTime() - began)));
    }

    private static Map<String, byte[]> contents(Evaluation evaluation, Predicate<Artifact> keep) {
        return evaluation.artifacts().stream()
                .filter(keep)
                .collect(Collectors.toMap(
                        Artifact::name, artifact -> artifact.content().get()));
    }

    private Commit commit(
            Task.Points task, List<Evaluation> finished, Map<Integer, Map<String, byte[]>> artifacts, Pace pace) {
        PointBatch batch = PointBatch.of(task.job(), finished);
        return job -> {
            jobs.record(job, batch, artifacts);
            pacing.handBack(job, task.first() + finished.size(), task.end(), pace);
            pacing.topUp(job, pace);
        };
    }
}
