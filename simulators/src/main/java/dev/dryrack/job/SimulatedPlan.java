package dev.dryrack.job;

import dev.dryrack.analysis.accuracy.ModelError;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Inquiry;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.machine.Machine;
import dev.dryrack.prediction.IdleOverrides;
import dev.dryrack.prediction.Scenario;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import tools.jackson.databind.node.ObjectNode;

/** A job whose points a model gives. Any of them can be run, in any order and on any thread. */
public final class SimulatedPlan extends JobPlan {
    private final Simulator<?, ?> simulator;
    private final JobMachines machines;

    SimulatedPlan(JobRequest request, Simulator<?, ?> simulator, Sweep sweep, JobMachines machines) {
        super(request, simulator, sweep);
        this.simulator = simulator;
        this.machines = machines;
    }

    @Override
    public SimulatedPlan simulated() {
        return this;
    }

    /** @param checked told how many points have been checked, after each; it may throw to end the assessment */
    public Assessment assess(WorkLimits limits, InputFiles files, IntConsumer checked) {
        return new Assessor(this, limits, files).assess(checked);
    }

    /**
     * Simulates a point. One that the model cannot run has an error and no metrics.
     *
     * @throws CancellationException if the context asked it to stop
     */
    public Evaluation run(int index, Context context) {
        try {
            Scenario<?, ?> scenario = scenario(index);
            Outcome outcome = scenario.simulate(context);
            List<String> warnings = new ArrayList<>(scenario.assumptionsBehind(outcome));
            IdleOverrides.warning(scenario, machines.base(sweep().values(index)), outcome, context)
                    .ifPresent(warnings::add);
            return Evaluation.of(index, sweep().params(index), outcome, warnings, requirements);
        } catch (InvalidInputException e) {
            return failed(index, e.getMessage());
        }
    }

    /** With its defaults written out. */
    @Override
    public ObjectNode resolvedSpec(int index) {
        return scenario(index).resolvedSpec();
    }

    @Override
    public Optional<Machine> resolvedMachine(int index) {
        return Optional.of(machines.resolve(sweep().values(index)));
    }

    @Override
    public ModelError errorOf(int index) {
        return ModelError.of(scenario(index).workload());
    }

    /** A point, for an {@link Inquiry} into it. */
    public Inquiry.Subject subject(int index) {
        Scenario<?, ?> scenario = scenario(index);
        return new Inquiry.Subject(simulator, scenario.machine(), scenario.resolvedSpec());
    }

    Map<String, String> machinesUsed() {
        return machines.used();
    }

    Scenario<?, ?> scenario(int index) {
        return scenario(simulator, sweep().values(index));
    }

    private <H, S> Scenario<H, S> scenario(Simulator<H, S> kind, ObjectNode values) {
        JobMachines.Bound bound = machines.bind(kind.machineType(), values);
        S spec = Binder.read(kind.specType(), SweptPaths.spec(request().spec(), values), "/spec");
        return new Scenario<>(
                kind, bound.machine(), kind.machineType().hardware().cast(bound.hardware()), spec);
    }
}
