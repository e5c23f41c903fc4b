package dev.dryrack.kind;

import dev.dryrack.machine.Machine;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What an {@link Analysis} gives.
 *
 * @param summary of the kind's {@link Analysis#summaryType() type}
 * @param machine a machine to save under its name; the summary then gains {@code machine}, its {@code NAME@VERSION}
 */
public record Findings(
        List<Row> rows, Record summary, @Nullable Machine machine) {

    /** A point, and what tells it from the others. */
    public record Row(ObjectNode params, Outcome outcome) {}
}
