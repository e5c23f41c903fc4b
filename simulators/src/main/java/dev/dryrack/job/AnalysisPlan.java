package dev.dryrack.job;

import dev.dryrack.kind.Analysis;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Findings;
import dev.dryrack.kind.Measurements;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineType;
import dev.dryrack.schema.Binder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A job that works on other jobs' points, with its inputs bound. */
public final class AnalysisPlan<S> {
    /** @param machine the machine to save, if any */
    public record Report(
            List<Evaluation> points,
            ObjectNode summary,
            @Nullable Machine machine) {}

    private final Analysis<S> analysis;
    private final S spec;
    private final Machine machine;
    private final Requirements requirements;

    private AnalysisPlan(Analysis<S> analysis, S spec, Machine machine, Requirements requirements) {
        this.analysis = analysis;
        this.spec = spec;
        this.machine = machine;
        this.requirements = requirements;
    }

    static <S> AnalysisPlan<S> of(
            Analysis<S> analysis, JobRequest request, Machine machine, MachineType<?> type, Requirements requirements) {
        machine.as(type, "/overrides");
        S spec = Binder.read(analysis.specType(), request.spec(), "/spec");
        analysis.validate(machine, spec);
        return new AnalysisPlan<>(analysis, spec, machine, requirements);
    }

    /** The ids of the jobs that it works on. */
    public List<String> jobs() {
        return analysis.jobs(spec);
    }

    public Optional<String> savesAs() {
        return analysis.savesAs(spec);
    }

    /** @param measurements those of {@link #jobs}, in the same order */
    public Report run(List<Measurements> measurements, Context context) {
        Findings findings = analysis.analyse(machine, spec, measurements, context);
        List<Evaluation> points = new ArrayList<>();
        for (Findings.Row row : findings.rows()) {
            points.add(Evaluation.of(points.size(), row.params(), row.outcome(), List.of(), requirements));
        }
        return new Report(points, findings.summary(), findings.machine());
    }
}
