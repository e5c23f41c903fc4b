package dev.dryrack.job;

import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Simulator;
import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineLibrary;
import dev.dryrack.machine.MachineType;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.node.ObjectNode;

/** The machines of a job's points. Each name is looked up once, so that all points see one version of it. */
final class JobMachines {
    private static final int MAX_CACHED = 1024;

    record Bound(Machine machine, Object hardware) {}

    private final JobRequest request;
    private final JobKind<?> kind;
    private final Catalogue catalogue;
    private final MachineLibrary library;
    private final Map<String, Machine> bases = new ConcurrentHashMap<>();
    private final Map<ObjectNode, Bound> boundMachines = new ConcurrentHashMap<>();

    JobMachines(JobRequest request, JobKind<?> kind, Catalogue catalogue, MachineLibrary library) {
        this.request = request;
        this.kind = kind;
        this.catalogue = catalogue;
        this.library = library;
    }

    /** The {@code NAME@VERSION} of each machine looked up so far, by the name that the request has for it. */
    Map<String, String> used() {
        Map<String, String> used = new TreeMap<>();
        bases.forEach((name, machine) -> used.put(name, machine.reference()));
        return used;
    }

    MachineType<?> typeOf(Machine machine) {
        return catalogue.typeOf(machine);
    }

    /** Most sweeps move only the spec, so a machine is bound once for all the points that share it. */
    Bound bind(MachineType<?> type, ObjectNode values) {
        ObjectNode key = Json.object();
        values.properties().stream()
                .filter(value -> !value.getKey().startsWith("spec."))
                .forEach(value -> key.set(value.getKey(), value.getValue()));
        if (boundMachines.size() > MAX_CACHED) {
            boundMachines.clear();
        }
        return boundMachines.computeIfAbsent(key, swept -> {
            Machine machine = resolve(swept);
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
            return new Bound(machine, catalogue.hardwareOf(machine, type, "/overrides"));
        });
    }

    /** The machine of the point with these swept values, its overrides applied. */
    Machine resolve(ObjectNode values) {
        Machine base = base(values);
        return base.with(SweptPaths.overrides(request.overrides(), base.hardware(), values));
    }

    /** The same before its overrides. */
    Machine base(ObjectNode values) {
        String name = values.has("machine") ? Json.plain(values.get("machine")) : request.machine();
        if (name == null) {
            List<String> choices = kind instanceof Simulator<?, ?> simulator
                    ? simulator.machineType().catalogue()
                    : library.names();
            throw new InvalidInputException("/machine", "is needed. Choose from: " + String.join(", ", choices));
        }
        return bases.computeIfAbsent(name, reference -> library.require(reference, "/machine"));
    }
}
