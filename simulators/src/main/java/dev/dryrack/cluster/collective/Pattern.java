package dev.dryrack.cluster.collective;

/**
 * Who sends to whom in each round of a phase, as arithmetic on the members of a {@link Group}.
 *
 * <p>A member posts all its sends and receives of a round together, and goes on when all have ended. The methods
 * with defaults only help a reader to cost a round without visiting every member.
 */
public sealed interface Pattern permits Swap, Shift, XorExchange, Pairs, Star, SegmentPipeline, Halo {
    int rounds();

    long messages();

    /** A member is busy from its first round to its last. It takes no part if the last is the lower. */
    default int firstRound(int member) {
        return 0;
    }

    default int lastRound(int member) {
        return rounds() - 1;
    }

    int sends(int round, int member);

    int receives(int round, int member);

    /** Whom the member's send number {@code lane} goes to. */
    int to(int round, int member, int lane);

    /** The most that any member sends in one round. */
    default int fanOut() {
        return 1;
    }

    /** The most that any member receives in one round. */
    default int fanIn() {
        return 1;
    }

    /** How many different members each member sends to in turn, where all do so together. */
    default int partners() {
        return 1;
    }

    /** Whether every member both sends and receives in every round. */
    default boolean involvesAll() {
        return false;
    }

    /** Whether each member only ever passes data on to the same neighbour, so that delays add along the way. */
    default boolean isRing() {
        return false;
    }

    /** Whether all members send the same distances round a circle. */
    default boolean isCirculant() {
        return false;
    }

    /** The first member from this one on that may send in the round. Any number past the last member means none. */
    default int nextSender(int round, int member) {
        return member;
    }

    /** A message's size, as a multiple of the phase's payload. */
    default double scale(int lane) {
        return 1;
    }

    /** How many rounds in a row, from this one on, have the same traffic between nodes. It may say too few. */
    default int alike(int round, int perNode) {
        return 1;
    }
}
