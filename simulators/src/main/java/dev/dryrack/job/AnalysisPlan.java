package dev.dryrack.job;

import dev.dryrack.kind.Analysis;
import dev.dryrack.kind.Capability;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Findings;
import dev.dryrack.kind.Measurements;
import dev.dryrack.machine.Machine;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A job that works on other jobs' points. It runs whole, and only then is its number of points known. */
public final class AnalysisPlan<S> extends JobPlan {
    /** @param machine the machine to save, if any */
    public record Report(
            List<Evaluation> points,
            ObjectNode summary,
            @Nullable Machine machine) {
        static Report of(Findings findings, JobPlan plan) {
            List<Evaluation> points = new ArrayList<>();
            for (Findings.Row row : findings.rows()) {
                points.add(Evaluation.of(points.size(), row.params(), row.outcome(), List.of(), plan.requirements));
            }
            return new Report(points, (ObjectNode) Json.tree(findings.summary()), findings.machine());
        }
    }

    private final Analysis<S> analysis;
    private final JobMachines machines;

    AnalysisPlan(JobRequest request, Analysis<S> analysis, Sweep sweep, JobMachines machines) {
        super(request, analysis, sweep);
        if (!sweep.paths().isEmpty()) {
            throw new InvalidInputException(
                    "/sweep", "a " + analysis.name() + " job takes its points from other jobs, and cannot be swept");
        }
        this.analysis = analysis;
        this.machines = machines;
    }

    @Override
    public SimulatedPlan simulated() {
        throw new InvalidInputException(
                "/kind", "a " + analysis.name() + " job works on stored jobs, so it needs a server");
    }

    /** @throws InvalidInputException if the machine or the spec is wrong */
    public Assessment assess() {
        S spec = spec();
        resolvedMachine(0).ifPresent(machine -> {
            machine.as(machines.typeOf(machine), "/overrides");
            analysis.validate(machine, spec);
        });
        return new Assessment(1, 0, List.of(), machines.used(), Set.of(), Capability.SIMULATION);
    }

    /** The ids of the jobs that it works on. */
    public List<String> jobs() {
        return analysis.jobs(spec());
    }

    public Optional<String> savesAs() {
        return analysis.savesAs(spec());
    }

    /** @param measurements those of {@link #jobs}, in the same order */
    public Report run(List<Measurements> measurements, Context context) {
        Findings findings = analysis instanceof Analysis.Recognizing<S> recognizing
                        && request().machine() == null
                ? recognizing.analyseOnOwnMachine(request().overrides(), spec(), measurements, context)
                : analysis.analyse(machine(), spec(), measurements, context);
        return Report.of(findings, this);
    }

    @Override
    public ObjectNode resolvedSpec(int index) {
        return request().spec();
    }

    @Override
    public Optional<Machine> resolvedMachine(int index) {
        return analysis instanceof Analysis.Recognizing && request().machine() == null
                ? Optional.empty()
                : Optional.of(machine());
    }

    private Machine machine() {
        return machines.resolve(Json.object());
    }

    private S spec() {
        return Binder.read(analysis.specType(), request().spec(), "/spec");
    }
}
