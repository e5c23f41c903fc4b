package dev.dryrack.cluster.collective;

/**
 * What an algorithm is asked to schedule. Ranks fill node 0 first.
 *
 * @param bytes the whole vector or one rank's block, as the {@link Operation} has it
 * @param segmentBytes the most that a pipelined algorithm puts in one message
 */
public record ProblemSize(int nodes, int ranksPerNode, double bytes, double segmentBytes) {
    public int ranks() {
        return nodes * ranksPerNode;
    }

    public int segments() {
        return (int) Math.max(1, Math.ceil(bytes / segmentBytes));
    }

    Group world() {
        return Group.world(ranks());
    }

    /** The first rank of each node. */
    Group leaders() {
        return new Group(nodes, ranksPerNode, 0, ranks());
    }

    /** A node's ranks, in all nodes at once. */
    Group eachNode() {
        return new Group(ranksPerNode, 1, 0, ranksPerNode);
    }
}
