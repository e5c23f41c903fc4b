package dev.dryrack.analysis.compare;

import dev.dryrack.job.JobPlan;
import dev.dryrack.job.Point;
import dev.dryrack.job.SweptPaths;
import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Simulator;
import dev.dryrack.kind.Workload;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Puts jobs in the reference's terms, where a kind has several ways to say one thing. An allgather of 1 MiB in {@code
 * bytes} on 16 ranks is one of 16 MiB in {@code totalBytes}, which is how nccl-tests prints it.
 */
public final class Alignment {
    private final List<ComparedJob> jobs = new ArrayList<>();
    private @Nullable String sizeField;

    /** The first job to be added is the reference. */
    public void add(ComparedJob job, JobKind<?> kind, JobPlan plan) {
        jobs.add(kind instanceof Simulator<?, ?> simulator ? aligned(job, simulator, plan) : job);
    }

    public List<ComparedJob> jobs() {
        return jobs;
    }

    /** The spec of a job's first point with its defaults written out, or as it stands if it describes no point. */
    public static <S> ObjectNode resolvedSpec(JobKind<S> kind, JobPlan plan) {
        try {
            return Binder.write(kind.specType(), specAt(0, kind, plan));
        } catch (InvalidInputException hasNoRows) {
            return plan.request().spec();
        }
    }

    private ComparedJob aligned(ComparedJob job, Simulator<?, ?> kind, JobPlan plan) {
        Optional<Workload> first = workloadAt(0, kind, plan);
        first.ifPresent(workload -> job.inputs().explain(kind.taskFields(), workload));
        Workload.Size size = first.map(Workload::size).orElse(null);
        if (size == null) {
            return job;
        }
        if (jobs.isEmpty()) {
            sizeField = size.field();
        }
        String field = sizeField;
        if (field == null || field.equals(size.field()) || !size.byField().containsKey(field)) {
            return job;
        }
        String own = "spec." + size.field();
        String wanted = "spec." + field;
        if (!job.swept().contains(own)) {
            job.inputs()
                    .restate(own, wanted, Json.number(Math.round(size.byField().getOrDefault(field, 0.0))));
            return job;
        }
        job.inputs().restate(own, wanted, job.inputs().at(own));
        Iterable<Point> points = () -> StreamSupport.stream(job.points().spliterator(), false)
                .map(point -> {
                    ObjectNode params = point.params().deepCopy().without(own);
                    workloadAt(point.index(), kind, plan)
                            .map(Workload::size)
                            .map(each -> each.byField().get(field))
                            .ifPresent(bytes -> params.set(wanted, Json.number(Math.round(bytes))));
                    return new Point(
                            point.index(),
                            params,
                            point.metrics(),
                            point.bottleneck(),
                            point.warnings(),
                            point.error());
                })
                .iterator();
        List<String> swept = job.swept().stream()
                .map(path -> path.equals(own) ? wanted : path)
                .toList();
        return new ComparedJob(job.entrant(), job.inputs(), swept, job.metrics(), points, job.flaw());
    }

    private static <H, S> Optional<Workload> workloadAt(int index, Simulator<H, S> kind, JobPlan plan) {
        try {
            boolean onMachine =
                    plan.request().machine() != null || plan.sweep().paths().contains("machine");
            H hardware = onMachine
                    ? plan.resolvedMachine(index)
                            .map(machine -> machine.as(kind.machineType(), ""))
                            .orElse(null)
                    : null;
            return Optional.of(kind.workload(specAt(index, kind, plan), hardware));
        } catch (InvalidInputException cannotBeRun) {
            return Optional.empty();
        }
    }

    private static <S> S specAt(int index, JobKind<S> kind, JobPlan plan) {
        return Binder.read(
                kind.specType(),
                SweptPaths.spec(plan.request().spec(), plan.sweep().params(index)),
                "/spec");
    }
}
