package dev.dryrack.analysis.check;

import static java.util.Objects.requireNonNull;

import dev.dryrack.kind.Analysis;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Findings;
import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Measurements;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Simulator;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.schema.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The job kind {@code check}. */
public final class Check implements Analysis.Recognizing<CheckSpec> {
    static final Metric MEASURED =
            new Metric("measured", "", Metric.Better.LOWER, "In the unit that the point's details name.");
    public static final Metric EXPECTED =
            new Metric("expected", "", Metric.Better.LOWER, "What the model gives, in the same unit.");
    public static final Metric RATIO = new Metric("ratio", "", Metric.Better.LOWER, "Measured over expected.");
    static final Metric LOW = new Metric("low", "", Metric.Better.LOWER, "The lower end of the band.");
    public static final Metric HIGH = new Metric("high", "", Metric.Better.LOWER, "The upper end of the band.");

    private final Map<String, Simulator<?, ?>> simulators;

    private final Catalogue catalogue;

    /** @param kinds whose simulators' measurements it can check */
    public Check(List<JobKind<?>> kinds) {
        simulators = Simulator.among(kinds);
        catalogue = Simulator.catalogueOf(kinds);
    }

    @Override
    public String name() {
        return "check";
    }

    @Override
    public String description() {
        return "Says whether measurements are what a machine should give, and if they are slower, why.";
    }

    @Override
    public Class<CheckSpec> specType() {
        return CheckSpec.class;
    }

    @Override
    public Optional<Class<? extends Record>> detailsType() {
        return Optional.of(CheckDetails.class);
    }

    @Override
    public Class<CheckSummary> summaryType() {
        return CheckSummary.class;
    }

    @Override
    public List<Metric> metrics() {
        return List.of(RATIO, MEASURED, EXPECTED, LOW, HIGH);
    }

    @Override
    public List<String> jobs(CheckSpec spec) {
        return spec.jobs();
    }

    @Override
    public Findings analyse(Machine machine, CheckSpec spec, List<Measurements> measurements, Context context) {
        return analyse(
                new MachineModels(catalogue, machine, Json.object(), spec.tolerance(), context), spec, measurements);
    }

    @Override
    public Findings analyseOnOwnMachine(
            ObjectNode overrides, CheckSpec spec, List<Measurements> measurements, Context context) {
        return analyse(new MachineModels(catalogue, null, overrides, spec.tolerance(), context), spec, measurements);
    }

    private Findings analyse(MachineModels models, CheckSpec spec, List<Measurements> measurements) {
        // A job that is named twice would confirm its own outliers.
        Map<String, Measurements> byId = new LinkedHashMap<>();
        measurements.stream().filter(job -> job.unreadable() == null).forEach(job -> byId.putIfAbsent(job.id(), job));
        byId.values().forEach(job -> models.survey(job, simulatorOf(job)));
        List<CheckedJob> jobs = byId.values().stream()
                .map(job -> new CheckedJob(job, simulatorOf(job), models.choose(job, simulatorOf(job))))
                .toList();
        List<Findings.Row> rows =
                jobs.stream().flatMap(job -> job.rows().stream()).toList();
        List<Measurements> unreadable =
                measurements.stream().filter(job -> job.unreadable() != null).toList();
        return new Findings(rows, new Review(jobs, unreadable, spec).summary(models.used()), null);
    }

    private Simulator<?, ?> simulatorOf(Measurements job) {
        return requireNonNull(simulators.get(job.kind()));
    }
}
