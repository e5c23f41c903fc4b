package dev.dryrack.analysis.logs;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the user says of a log, for where the log itself does not. */
public record Hints(
        @Nullable Integer nodes,
        @Nullable Integer ranksPerNode,
        @Nullable String operation) {
    public static final Hints NONE = new Hints(null, null, null);

    public Hints {
        if (nodes != null && nodes < 1) {
            throw new InvalidInputException("/nodes", "expected 1 or more");
        }
        if (ranksPerNode != null && ranksPerNode < 1) {
            throw new InvalidInputException("/ranksPerNode", "expected 1 or more");
        }
        if (operation != null && Operations.named(operation).isEmpty()) {
            throw new InvalidInputException("/operation", Names.unknown("operation", operation, Operations.names()));
        }
    }

    /** The operation of a table that has no title to say it. */
    String requireOperation(Line heading) {
        return Optional.ofNullable(operation)
                .flatMap(Operations::named)
                .orElseThrow(() -> new InvalidInputException(
                        "/operation",
                        "the table at line " + heading.number()
                                + " does not name its collective; give operation, one of "
                                + String.join(", ", Operations.names())));
    }
}
