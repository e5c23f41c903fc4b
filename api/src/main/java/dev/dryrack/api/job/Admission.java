package dev.dryrack.api.job;

import dev.dryrack.api.access.Caller;
import dev.dryrack.api.example.ExampleFiles;
import dev.dryrack.api.http.Limits;
import dev.dryrack.api.http.Refusal;
import dev.dryrack.db.job.JobState;
import dev.dryrack.db.job.StoredJob;
import dev.dryrack.db.machine.MachineStore;
import dev.dryrack.db.queue.DeviceRegistry;
import dev.dryrack.db.queue.WorkerDevice;
import dev.dryrack.db.queue.WorkerRegistry;
import dev.dryrack.job.AnalysisPlan;
import dev.dryrack.job.Assessment;
import dev.dryrack.job.ClusterPlan;
import dev.dryrack.job.DevicePlan;
import dev.dryrack.job.InquiryPlan;
import dev.dryrack.job.JobPlan;
import dev.dryrack.job.JobRequest;
import dev.dryrack.job.Origin;
import dev.dryrack.kind.Capability;
import dev.dryrack.kind.Inquiry;
import dev.dryrack.kind.RealDevice;
import dev.dryrack.kind.Simulator;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Decides whether a request becomes a job. It stores nothing. */
@Component
class Admission {
    /**
     * @param inputs the jobs whose points it works on
     * @param provenance what is already known of what will make its result
     */
    record Admitted(JobRequest request, Assessment assessment, List<UUID> inputs, Map<String, String> provenance) {}

    private final Kinds kinds;
    private final Limits limits;
    private final MachineStore machines;
    private final ExampleFiles files;
    private final JobLookup lookup;
    private final DeviceRegistry devices;
    private final WorkerRegistry workers;

    Admission(
            Kinds kinds,
            Limits limits,
            MachineStore machines,
            ExampleFiles files,
            JobLookup lookup,
            DeviceRegistry devices,
            WorkerRegistry workers) {
        this.kinds = kinds;
        this.limits = limits;
        this.machines = machines;
        this.files = files;
        this.lookup = lookup;
        this.devices = devices;
        this.workers = workers;
    }

    Preview preview(JsonNode body, Caller caller) {
        Assessment assessment = admit(JobRequest.fromJson(body), caller).assessment();
        return new Preview(assessment.points(), assessment.warnings());
    }

    Admitted admit(JobRequest request, Caller caller) {
        if (request.priority() > 0 && !caller.admin()) {
            throw new Refusal(HttpStatus.FORBIDDEN, "only an admin may give a priority above 0");
        }
        JobPlan plan = JobPlan.of(request, kinds, machines, limits.points());
        if (plan instanceof AnalysisPlan<?> analysis) {
            Assessment assessment = analysis.assess();
            List<UUID> inputs = inputsOf(analysis, caller);
            // A baseline may move, so the job keeps the ids that it stood for.
            request.spec().set("jobs", Json.tree(inputs));
            return new Admitted(request, assessment, inputs, Map.of());
        }
        if (plan instanceof InquiryPlan<?> inquiry) {
            return admitInquiry(inquiry, caller);
        }
        var budget = new ValidationBudget(limits.validationTime(), plan.sweep().size());
        if (plan instanceof ClusterPlan<?> onNodes) {
            return new Admitted(
                    request, onNodes.assess(workers.anyOffers(Capability.CLUSTER), budget), List.of(), Map.of());
        }
        return plan instanceof DevicePlan<?> measured
                ? admitMeasured(measured, budget)
                : new Admitted(request, plan.simulated().assess(limits.work(), files, budget), List.of(), Map.of());
    }

    private Admitted admitInquiry(InquiryPlan<?> plan, Caller caller) {
        Inquiry.PointRef subject = plan.subject().orElse(null);
        if (subject == null) {
            return new Admitted(plan.request(), plan.assess(Map.of()), List.of(), Map.of());
        }
        StoredJob job = lookup.find(subject.job(), caller)
                .orElseThrow(
                        () -> new InvalidInputException("/spec/job", "there is no job " + Names.quote(subject.job())));
        if (job.source() != Origin.SIMULATED || !(kinds.require(job.kind()) instanceof Simulator)) {
            throw new InvalidInputException(
                    "/spec/job",
                    "expected a job that simulates a machine, but this one is "
                            + (job.source() == Origin.SIMULATED
                                    ? "a " + job.kind()
                                    : job.source().toString()));
        }
        if (subject.point() >= job.total()) {
            throw new InvalidInputException(
                    "/spec/point", "expected 0 to " + (job.total() - 1) + ", since that job has no more points");
        }
        // A baseline may move, so the job keeps the id that it stood for.
        plan.request().spec().put("job", job.id().toString());
        return new Admitted(plan.request(), plan.assess(job.machines()), List.of(), Map.of());
    }

    private Admitted admitMeasured(DevicePlan<?> plan, ValidationBudget budget) {
        RealDevice device =
                plan.choose(devices.live().stream().map(WorkerDevice::device).toList());
        Assessment assessment = plan.assess(device, budget);
        Set<String> privileges = assessment.needs().privileges();
        if (!privileges.isEmpty() && !workers.anyOffers(assessment.needs())) {
            throw new InvalidInputException(
                    "/spec",
                    "this runs only on a worker that was started with --allow-"
                            + String.join(" and --allow-", privileges) + ", and none with " + device.name() + " was");
        }
        return new Admitted(plan.request(), assessment, List.of(), Map.of("device", device.name()));
    }

    private List<UUID> inputsOf(AnalysisPlan<?> analysis, Caller caller) {
        analysis.savesAs().ifPresent(name -> {
            kinds.catalogue().requireOwnName("/spec/name", name, machines);
            machines.ownerOf(name).ifPresent(owner -> caller.requireOwns("machine", owner));
        });
        List<UUID> inputs = new ArrayList<>();
        long points = 0;
        for (String id : analysis.jobs()) {
            String pointer = "/spec/jobs/" + inputs.size();
            StoredJob job = lookup.find(id, caller)
                    .orElseThrow(() -> new InvalidInputException(pointer, "there is no job " + Names.quote(id)));
            if (!job.state().ended() || (job.metrics().isEmpty() && job.state() != JobState.FAILED)) {
                throw new InvalidInputException(
                        pointer, "expected a job that has ended with results, but this one is " + job.state());
            }
            if (!(kinds.require(job.kind()) instanceof Simulator)) {
                throw new InvalidInputException(
                        pointer, "expected a job with measurements, but this one is a " + job.kind());
            }
            points += job.done();
            if (points > limits.points()) {
                throw new InvalidInputException(
                        "/spec/jobs",
                        "these jobs have more than the " + limits.points() + " points that one job may work on");
            }
            inputs.add(job.id());
        }
        return inputs;
    }
}
