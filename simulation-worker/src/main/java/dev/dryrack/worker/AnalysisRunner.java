package dev.dryrack.worker;

import dev.dryrack.db.job.JobPlans;
import dev.dryrack.db.job.JobState;
import dev.dryrack.db.job.JobStore;
import dev.dryrack.db.job.PointBatch;
import dev.dryrack.db.job.PointStore;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.db.machine.MachineStore;
import dev.dryrack.job.AnalysisPlan;
import dev.dryrack.job.InquiryPlan;
import dev.dryrack.job.Samples;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Inquiry;
import dev.dryrack.kind.Measurements;
import dev.dryrack.machine.Machine;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Runs a job that works on other jobs' points. All its output commits at once, so a retry cannot save a machine twice. */
@Component
class AnalysisRunner {
    private final JobStore jobs;
    private final PointStore points;
    private final MachineStore machines;
    private final JobPlans plans;
    private final Guard guard;

    AnalysisRunner(JobStore jobs, PointStore points, MachineStore machines, JobPlans plans, Guard guard) {
        this.plans = plans;
        this.jobs = jobs;
        this.points = points;
        this.machines = machines;
        this.guard = guard;
    }

    /** @return nothing if it was stopped */
    Optional<Commit> run(AnalysisPlan<?> plan, Permit permit) {
        List<Measurements> inputs = plan.jobs().stream().map(this::load).toList();
        return run(context -> plan.run(inputs, context), permit);
    }

    /** @return nothing if it was stopped */
    Optional<Commit> run(InquiryPlan<?> plan, Permit permit) {
        return run(context -> plan.run(plan.subject().map(this::load).orElse(null), context), permit);
    }

    private Optional<Commit> run(Function<Context, AnalysisPlan.Report> work, Permit permit) {
        return guard.run(
                guard.openFiles(),
                permit,
                context -> commit(work.apply(context)),
                error -> job -> jobs.abort(job, JobState.FAILED, error));
    }

    private Inquiry.Subject load(Inquiry.PointRef point) {
        return plans.of(jobs.find(UUID.fromString(point.job()))
                        .orElseThrow(() -> new InvalidInputException("/spec/job", "that job has since been deleted")))
                .simulated()
                .subject(point.point());
    }

    private Measurements load(String id) {
        StoredJob job = jobs.find(UUID.fromString(id)).orElseThrow();
        return Samples.of(
                id,
                job.name(),
                job.request(),
                job.metrics(),
                points.all(job.id()),
                job.provenance().details(),
                points.flawOf(job).orElse(null));
    }

    private Commit commit(AnalysisPlan.Report report) {
        return job -> {
            Machine machine = report.machine();
            if (machine != null) {
                report.summary()
                        .put("machine", machines.save(machine, job.owner()).reference());
            }
            job.conclude(report.points().size(), report.summary());
            jobs.record(job, PointBatch.of(job.id(), report.points()), Map.of());
        };
    }
}
