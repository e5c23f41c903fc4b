package dev.dryrack.cluster.fabric;

import org.jspecify.annotations.Nullable;

/** A list of ranks, whose members are numbered from 0. */
public final class Communicator {
    private final int size;
    private final int @Nullable [] ranks;

    private Communicator(int size, int @Nullable [] ranks) {
        this.size = size;
        this.ranks = ranks;
    }

    /** The first ranks of a job, in order. */
    public static Communicator world(int size) {
        return new Communicator(size, null);
    }

    public static Communicator of(int... ranks) {
        return new Communicator(ranks.length, ranks);
    }

    public int size() {
        return size;
    }

    public int rank(int member) {
        return ranks == null ? member : ranks[member];
    }

    /** How many members in a row share each node, or 1 if the nodes do not all have as many. */
    public int membersPerNode(Fabric fabric) {
        if (ranks == null) {
            int perNode = Math.min(size, fabric.ranksPerNode());
            return size % perNode == 0 ? perNode : 1;
        }
        int perNode = 1;
        while (perNode < size && fabric.nodeOf(ranks[perNode]) == fabric.nodeOf(ranks[0])) {
            perNode++;
        }
        for (int member = 1; member < size; member++) {
            if ((fabric.nodeOf(ranks[member]) == fabric.nodeOf(ranks[member - 1])) != (member % perNode != 0)) {
                return 1;
            }
        }
        return size % perNode == 0 ? perNode : 1;
    }
}
