package dev.dryrack.analysis.logs;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Where a test's ranks were. */
record RankLayout(int nodes, int ranksPerNode) {

    static Optional<RankLayout> ofAnyTwo(
            @Nullable Integer nodes, @Nullable Integer ranksPerNode, @Nullable Integer ranks) {
        if (nodes != null && ranksPerNode != null) {
            return Optional.of(new RankLayout(nodes, ranksPerNode));
        }
        if (ranks != null && nodes != null && ranks % nodes == 0) {
            return Optional.of(new RankLayout(nodes, ranks / nodes));
        }
        if (ranks != null && ranksPerNode != null && ranks % ranksPerNode == 0) {
            return Optional.of(new RankLayout(ranks / ranksPerNode, ranksPerNode));
        }
        return Optional.empty();
    }

    /** Two ranks, on one node or on two. */
    static RankLayout ofPair(boolean neighbours) {
        return neighbours ? new RankLayout(1, 2) : new RankLayout(2, 1);
    }

    /**
     * The layout from any two of the node count, the ranks on a node and the rank count.
     *
     * @throws InvalidInputException asking for what is missing
     */
    static RankLayout of(
            @Nullable Integer nodes, @Nullable Integer ranksPerNode, @Nullable Integer ranks, Line heading) {
        return ofAnyTwo(nodes, ranksPerNode, ranks).orElseThrow(() -> question(nodes, ranksPerNode, ranks, heading));
    }

    private static InvalidInputException question(
            @Nullable Integer nodes, @Nullable Integer ranksPerNode, @Nullable Integer ranks, Line heading) {
        String table = "the table at line " + heading.number() + (ranks == null ? "" : " has " + ranks + " ranks, but")
                + " does not say ";
        List<Violation> missing = new ArrayList<>();
        if (nodes == null) {
            missing.add(new Violation("/nodes", table + "how many nodes it ran on; give nodes"));
        }
        if (ranksPerNode == null) {
            missing.add(new Violation("/ranksPerNode", table + "how many ranks each node had; give ranksPerNode"));
        }
        return new InvalidInputException(missing);
    }

    /** Names the conflict, where the user has said otherwise than the log. */
    void warnIfOverruling(Hints hints, Line heading, Tables tables) {
        if (requireNonNullElse(hints.nodes(), nodes) != nodes
                || requireNonNullElse(hints.ranksPerNode(), ranksPerNode) != ranksPerNode) {
            tables.warn(heading.number(), "the log shows " + this + ", which stands over nodes and ranksPerNode");
        }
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
