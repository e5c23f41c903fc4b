package dev.dryrack.cluster.collective;

import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What the messages of a phase carry: some of the equal blocks that the data is cut into.
 *
 * <p>The data is the vector, or all ranks' blocks in rank order, or for an alltoall the matrix of blocks by origin
 * and then destination. Timing needs only the sizes. Which blocks they are is what lets a test run a schedule on
 * real data.
 *
 * @param blockBytes may be a fraction, where the ranks do not divide the vector
 * @param blocksBySender replaces {@code blocks} where messages differ in size
 */
public record Payload(
        double blockBytes, long blocks, @Nullable IntToLongFunction blocksBySender, Contents contents) {
    /** One message, between members of the copy of a group that starts at {@code firstRank}. */
    public record Message(int round, int from, int to, int firstRank) {}

    @FunctionalInterface
    public interface Contents {
        /** Which block of the data is at this index of the message. */
        long block(Message message, long index);
    }

    static Payload whole(double bytes) {
        return of(bytes, 1, (message, index) -> 0);
    }

    static Payload of(double blockBytes, long blocks, Contents contents) {
        return new Payload(blockBytes, blocks, null, contents);
    }

    static Payload uneven(double blockBytes, IntToLongFunction blocksBySender, Contents contents) {
        return new Payload(blockBytes, 0, blocksBySender, contents);
    }

    public boolean isEven() {
        return blocksBySender == null;
    }

    public long blocks(int sender) {
        return blocksBySender == null ? blocks : blocksBySender.applyAsLong(sender);
    }

    public double bytes(int sender) {
        return blockBytes * (double) blocks(sender);
    }
}
