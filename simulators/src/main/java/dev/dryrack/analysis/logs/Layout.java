package dev.dryrack.analysis.logs;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Where a test's ranks were. */
record Layout(int nodes, int ranksPerNode) {

    /** A test of two ranks is on two nodes, unless there is only one or the two are known to share one. */
    static Layout ofPair(@Nullable Integer nodes, boolean neighbours) {
        return neighbours || Objects.equals(nodes, 1) ? new Layout(1, 2) : new Layout(2, 1);
    }

    /**
     * The layout from any two of the node count, the ranks on a node and the rank count.
     *
     * @throws InvalidInputException asking for what is missing
     */
    static Layout of(@Nullable Integer nodes, @Nullable Integer ranksPerNode, @Nullable Integer ranks, Line heading) {
        if (nodes != null && ranksPerNode != null) {
            return new Layout(nodes, ranksPerNode);
        }
        if (ranks != null && nodes != null && ranks % nodes == 0) {
            return new Layout(nodes, ranks / nodes);
        }
        if (ranks != null && ranksPerNode != null && ranks % ranksPerNode == 0) {
            return new Layout(ranks / ranksPerNode, ranksPerNode);
        }
        String table = "the table at line " + heading.number() + " does not say ";
        List<Violation> missing = new ArrayList<>();
        if (nodes == null) {
            missing.add(new Violation("/nodes", table + "how many nodes it ran on; give nodes"));
        }
        if (ranksPerNode == null) {
            missing.add(new Violation("/ranksPerNode", table + "how many ranks each node had; give ranksPerNode"));
        }
        throw new InvalidInputException(missing);
    }

    long ranks() {
        return (long) nodes * ranksPerNode;
    }

    /** @throws InvalidInputException if the log shows more ranks than this layout has */
    void requireRoomFor(long ranksInLog, Line heading) {
        if (ranksInLog > ranks()) {
            throw new InvalidInputException(
                    "/nodes",
                    "the table at line %d has at least %d ranks, but nodes and ranksPerNode give only %d"
                            .formatted(heading.number(), ranksInLog, ranks()));
        }
    }

    /** The start of a spec of {@code mpi-collective}. */
    ObjectNode spec(String operation) {
        return Json.object().put("operation", operation).put("nodes", nodes).put("ranksPerNode", ranksPerNode);
    }

    @Override
    public String toString() {
        return nodes + (nodes == 1 ? " node" : " nodes") + (ranksPerNode == 1 ? "" : " of " + ranksPerNode + " ranks");
    }
}
