package dev.dryrack.job;

import dev.dryrack.kind.Analysis;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.Simulator;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineLibrary;
import dev.dryrack.machine.MachineType;
import dev.dryrack.prediction.Scenario;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A request made ready to run: any of its points can be resolved and simulated, in any order and on any thread.
 *
 * <pre>{@code
 * JobPlan plan = JobPlan.of(Json.parse(text));
 * plan.assess(WorkLimits.DEFAULT, InputFiles.NONE);
 * Point first = plan.run(0, Context.PLAIN).point();
 * }</pre>
 */
public final class JobPlan {
    private static final int MAX_CACHED_MACHINES = 1024;

    private record BoundMachine(Machine machine, Object hardware) {}

    private final JobRequest request;
    private final JobKind<?> kind;
    private final Catalogue catalogue;
    private final MachineLibrary library;
    private final Sweep sweep;
    private final Requirements requirements;
    private final Optional<DevicePlan<?>> onDevice;
    private final Map<String, Machine> bases = new ConcurrentHashMap<>();
    private final Map<ObjectNode, BoundMachine> boundMachines = new ConcurrentHashMap<>();

    /** @throws InvalidInputException if the kind, the sweep or the requirements are wrong */
    public JobPlan(JobRequest request, Kinds kinds, MachineLibrary library, int maxPoints) {
        this.request = request;
        this.library = library;
        catalogue = kinds.catalogue();
        kind = kinds.require(request.kind());
        sweep = new Sweep(request.sweep(), maxPoints);
        requirements = new Requirements(request.require(), kind.metrics());
        onDevice = DevicePlan.of(kind, request, sweep, requirements);
        if (kind instanceof Analysis && !sweep.paths().isEmpty()) {
            throw new InvalidInputException(
                    "/sweep", "a " + kind.name() + " job takes its points from other jobs, and cannot be swept");
        }
    }

    /** A plan on catalogue machines, within the default number of points. */
    public static JobPlan of(JsonNode request) {
        Kinds kinds = Kinds.standard();
        return new JobPlan(JobRequest.fromJson(request), kinds, kinds.catalogue(), WorkLimits.DEFAULT.points());
    }

    public JobRequest request() {
        return request;
    }

    public JobKind<?> kind() {
        return kind;
    }

    public Sweep sweep() {
        return sweep;
    }

    /** The plan of a job that works on other jobs' points, if this is one. */
    public Optional<AnalysisPlan<?>> analysis() {
        if (!(kind instanceof Analysis<?> analysis)) {
            return Optional.empty();
        }
        Machine machine = machine(Json.object());
        return Optional.of(AnalysisPlan.of(analysis, request, machine, catalogue.typeOf(machine), requirements));
    }

    /** The plan of a job that runs on a worker's real device, if this is one. */
    public Optional<DevicePlan<?>> onDevice() {
        return onDevice;
    }

    /**
     * Checks every point and estimates its work.
     *
     * @throws InvalidInputException if a value is wrong, no point could run, or a limit is passed
     */
    public Assessment assess(WorkLimits limits, InputFiles files) {
        if (onDevice.isPresent()) {
            throw new InvalidInputException(
                    "/spec/target",
                    "a job on a real device needs a server: start `dryrack serve` on the host that has the device, and"
                            + " use `dryrack submit`");
        }
        return analysis().isPresent()
                ? new Assessment(1, 0, List.of(), machinesUsed(), Set.of())
                : new Assessor(this, limits, files).assess();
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
            return Evaluation.of(
                    index, sweep.params(index), outcome, scenario.assumptionsBehind(outcome), requirements);
        } catch (InvalidInputException e) {
            return failed(index, e.getMessage());
        }
    }

    /** A point that ended with an error. */
    public Evaluation failed(int index, String error) {
        return Evaluation.failed(
                index, sweep.params(index), error, !request.require().isEmpty());
    }

    /** A point's spec, with its swept values put in and its defaults written out. */
    public ObjectNode resolvedSpec(int index) {
        return scenario(index).resolvedSpec();
    }

    /** A point's machine, with its overrides applied. */
    public Machine resolvedMachine(int index) {
        return machine(sweep.values(index));
    }

    /** The {@code NAME@VERSION} of each machine looked up so far, by the name that the request has for it. */
    public Map<String, String> machinesUsed() {
        Map<String, String> used = new TreeMap<>();
        bases.forEach((name, machine) -> used.put(name, machine.reference()));
        return used;
    }

    Scenario<?, ?> scenario(int index) {
        if (!(kind instanceof Simulator<?, ?> simulator)) {
            throw new InvalidInputException(
                    "/kind", "a " + kind.name() + " job works on stored jobs, so it needs a server");
        }
        return scenario(simulator, sweep.values(index));
    }

    private <H, S> Scenario<H, S> scenario(Simulator<H, S> simulator, ObjectNode values) {
        BoundMachine bound = boundMachine(simulator.machineType(), values);
        S spec = Binder.read(simulator.specType(), SweptPaths.spec(request.spec(), values), "/spec");
        return new Scenario<>(
                simulator, bound.machine(), simulator.machineType().hardware().cast(bound.hardware()), spec);
    }

    /** Most sweeps move only the spec, so a machine is bound once for all the points that share it. */
    private BoundMachine boundMachine(MachineType<?> type, ObjectNode values) {
        ObjectNode key = Json.object();
        values.properties().stream()
                .filter(value -> !value.getKey().startsWith("spec."))
                .forEach(value -> key.set(value.getKey(), value.getValue()));
        if (boundMachines.size() > MAX_CACHED_MACHINES) {
            boundMachines.clear();
        }
        return boundMachines.computeIfAbsent(key, swept -> {
            Machine machine = machine(swept);
            if (!machine.type().equals(type.name())) {
                throw new InvalidInputException(
                        "/machine",
                        "%s is of type %s, and a job of kind %s needs type %s, such as %s"
                                .formatted(
                                        machine.name(),
                                        machine.type(),
                                        kind.name(),
                                        type.name(),
                                        String.join(", ", type.catalogue())));
            }
            return new BoundMachine(machine, catalogue.hardwareOf(machine, type, "/overrides"));
        });
    }

    private Machine machine(ObjectNode values) {
        String name = values.has("machine") ? Json.plain(values.get("machine")) : request.machine();
        if (name == null) {
            List<String> choices = kind instanceof Simulator<?, ?> simulator
                    ? simulator.machineType().catalogue()
                    : library.names();
            throw new InvalidInputException("/machine", "is needed. Choose from: " + String.join(", ", choices));
        }
        Machine base = bases.computeIfAbsent(name, reference -> library.require(reference, "/machine"));
        return base.with(SweptPaths.overrides(request.overrides(), base.hardware(), values));
    }
}
