package dev.dryrack.cluster.hardware;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.machine.Source;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Resources;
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
        return Binder.read(Decisions.class, Resources.json("/mpi/" + Names.of(this) + ".json"), "");
    }
}
