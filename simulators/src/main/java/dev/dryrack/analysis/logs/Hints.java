package dev.dryrack.analysis.logs;

import dev.dryrack.cluster.mpi.CollectiveSpec;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What the user says of a log, for where the log itself does not. */
public record Hints(
        @Nullable Integer nodes,
        @Nullable Integer ranksPerNode,
        @Nullable String operation,
        @Nullable String algorithm) {
    public static final Hints NONE = new Hints(null, null, null, null);

    public Hints {
        if (nodes != null && nodes < 1) {
            throw new InvalidInputException("/nodes", "expected 1 or more");
        }
        if (ranksPerNode != null && ranksPerNode < 1) {
            throw new InvalidInputException("/ranksPerNode", "expected 1 or more");
        }
        if (operation != null) {
            String given = operation;
            operation = Operations.named(given)
                    .orElseThrow(() -> new InvalidInputException(
                            "/operation", Names.unknown("operation", given, Operations.names())));
        }
        if (algorithm != null) {
            algorithm = algorithm.toLowerCase(Locale.ROOT);
            List<String> known = new CollectiveSpec.AlgorithmNames().get();
            if (!known.contains(algorithm)) {
                throw new InvalidInputException("/algorithm", Names.unknown("algorithm", algorithm, known));
            }
        }
    }

    /** These, but for what the others give. */
    Hints with(Hints others) {
        return new Hints(
                others.nodes == null ? nodes : others.nodes,
                others.ranksPerNode == null ? ranksPerNode : others.ranksPerNode,
                others.operation == null ? operation : others.operation,
                others.algorithm == null ? algorithm : others.algorithm);
    }

    /** The operation of a table that does not show which of these it is. */
    String requireOperation(Line heading, List<String> choices) {
        return Optional.ofNullable(operation)
                .orElseThrow(() -> new InvalidInputException(
                        "/operation",
                        "the table at line " + heading.number()
                                + " does not name its collective; give operation, one of "
                                + String.join(", ", choices)));
    }

    /** Gives an MPI collective's spec the algorithm that the user forced. */
    ObjectNode forcing(ObjectNode spec) {
        return algorithm == null ? spec : spec.put("algorithm", algorithm);
    }
}
