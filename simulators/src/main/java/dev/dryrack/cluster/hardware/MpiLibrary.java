package dev.dryrack.cluster.hardware;

import static java.util.Objects.requireNonNull;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.machine.Source;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** An MPI library's way of choosing algorithms. Each one's rules are the resource {@code mpi/NAME.json}. */
public enum MpiLibrary {
    /** No one library: what most have in common, with no abrupt changes. */
    TYPICAL,
    OPEN_MPI,
    MPICH,
    CRAY_MPICH,
    INTEL_MPI;

    /** The rules for one operation, and how they are known. */
    public record Decision(Source.Known known, String source, List<Rule> rules) {}

    record Decisions(Map<String, Decision> operations) {
        Decisions {
            operations.forEach((operation, decision) -> Rule.validate(operation, decision.rules()));
        }
    }

    private static final Decision NONE = new Decision(Source.Known.DATASHEET, "There is only one way.", List.of());
    private static final Map<MpiLibrary, Decisions> LOADED = new ConcurrentHashMap<>();

    public Decision decision(Operation operation) {
        return LOADED.computeIfAbsent(this, MpiLibrary::read).operations().getOrDefault(operation.toString(), NONE);
    }

    private Decisions read() {
        var file = requireNonNull(MpiLibrary.class.getResourceAsStream("/mpi/" + Names.of(this) + ".json"));
        return Binder.read(Decisions.class, Json.MAPPER.readTree(file), "");
    }
}
