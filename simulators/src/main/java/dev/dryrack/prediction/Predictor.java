package dev.dryrack.prediction;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.kind.Work;
import dev.dryrack.kind.Workload;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineType;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import tools.jackson.databind.node.ObjectNode;

/** Runs measured workloads on one machine, its calibration included, for analyses that try many machines. */
public final class Predictor {
    private final Machine machine;
    private final MachineType<?> type;
    private final Object hardware;

    /** @throws InvalidInputException if the machine's values are not valid */
    public Predictor(Machine machine, MachineType<?> type) {
        this.machine = machine;
        this.type = type;
        this.hardware = machine.as(type, "/overrides");
    }

    /** @throws InvalidInputException if the model cannot run this spec on this machine */
    public Outcome predict(Simulator<?, ?> simulator, ObjectNode spec, Context context) {
        context.checkpoint();
        return scenario(simulator, spec).simulate(context);
    }

    /** @throws InvalidInputException if the model cannot run this spec on this machine */
    public Work estimate(Simulator<?, ?> simulator, ObjectNode spec) {
        return scenario(simulator, spec).estimate(InputFiles.NONE);
    }

    /** @throws InvalidInputException if the spec is wrong, or is for another type of machine */
    public <H, S> Workload workload(Simulator<H, S> simulator, ObjectNode spec) {
        requireType(simulator);
        return simulator.workload(
                Binder.read(simulator.specType(), spec, "/spec"),
                simulator.machineType().hardware().cast(hardware));
    }

    /** What a spec says by itself, on no machine. */
    public static <S> Workload describe(Simulator<?, S> simulator, ObjectNode spec) {
        return simulator.workload(Binder.read(simulator.specType(), spec, "/spec"), null);
    }

    /** The spec with its defaults written out. */
    public static <S> ObjectNode resolve(JobKind<S> kind, ObjectNode spec) {
        return Binder.write(kind.specType(), Binder.read(kind.specType(), spec, "/spec"));
    }

    private void requireType(Simulator<?, ?> simulator) {
        if (!simulator.machineType().equals(type)) {
            throw new InvalidInputException(
                    "/machine",
                    "%s is of type %s, and %s needs type %s"
                            .formatted(
                                    machine.name(),
                                    type.name(),
                                    simulator.name(),
                                    simulator.machineType().name()));
        }
    }

    private <H, S> Scenario<H, S> scenario(Simulator<H, S> simulator, ObjectNode spec) {
        requireType(simulator);
        return new Scenario<>(
                simulator,
                machine,
                simulator.machineType().hardware().cast(hardware),
                Binder.read(simulator.specType(), spec, "/spec"));
    }
}
