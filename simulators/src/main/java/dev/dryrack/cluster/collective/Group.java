package dev.dryrack.cluster.collective;

/**
 * The ranks that take part in a phase, numbered as members from 0, like an MPI communicator.
 *
 * @param size the number of members
 * @param stride the ranks from one member to the next
 * @param doubled how many of the first members are two strides apart, since each stands in for its neighbour
 * @param span the group is repeated, side by side, for each run of this many ranks
 */
public record Group(int size, int stride, int doubled, int span) {
    public static final int ABSENT = -1;

    public static Group world(int ranks) {
        return new Group(ranks, 1, 0, ranks);
    }

    /** The largest power of two of these members, which is how MPICH runs a butterfly on any number of ranks. */
    Group powerOfTwo() {
        int kept = Integer.highestOneBit(size);
        return new Group(kept, stride, size - kept, span);
    }

    /** Where this member stands in the group that {@link #powerOfTwo} was taken from. */
    int unfolded(int member) {
        return member + Math.min(member, doubled);
    }

    /** The first rank of the copy that a rank is in. */
    public int firstRank(int rank) {
        return rank < span ? 0 : rank - rank % span;
    }

    /** A member's rank, counted from the first of its copy. */
    public int rank(int member) {
        return unfolded(member) * stride;
    }

    /** Which member of its copy a rank is, or {@link #ABSENT}. */
    public int member(int rank) {
        int offset = rank - firstRank(rank);
        int member = firstMemberFrom(offset);
        return member < size && rank(member) == offset ? member : ABSENT;
    }

    /** The first member whose rank in its copy is at least this, or {@code size} if there is none. */
    private int firstMemberFrom(int rank) {
        int place = stride == 1 ? rank : (rank + stride - 1) / stride;
        return Math.min(size, place < 2 * doubled ? (place + 1) / 2 : place - doubled);
    }
}
