package dev.dryrack.cluster.replay;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** One rank's messages in a collective that has no schedule of its own: those with a size for each rank, and scans. */
final class UnevenCollective {
    private final Trace trace;
    private final MpiProcess process;
    private final int label;
    private final int tag;
    private final int rank;
    private final int ranks;

    UnevenCollective(Trace trace, MpiProcess process, String name, int ranks) {
        this.trace = trace;
        this.process = process;
        this.ranks = ranks;
        rank = trace.rank();
        label = trace.label(name, name);
        tag = -2 - process.speltOut++;
        trace.assume(
                "collectives with a size for each rank go pairwise, round a ring or straight to the root, and scans by recursive doubling");
    }

    void pairwise(IntToDoubleFunction bytesTo) {
        for (int distance = 1; distance < ranks; distance++) {
            int to = (rank + distance) % ranks;
            process.callTogether(receive(Math.floorMod(rank - distance, ranks)), send(to, bytesTo.applyAsDouble(to)));
        }
    }

    void ring(IntToDoubleFunction blockOf) {
        for (int round = 0; round < ranks - 1; round++) {
            double bytes = blockOf.applyAsDouble(Math.floorMod(rank - round, ranks));
            process.callTogether(receive(Math.floorMod(rank - 1, ranks)), send((rank + 1) % ranks, bytes));
        }
    }

    void gather(int root, double bytes) {
        process.callTogether(rank == root ? others().map(this::receive).toArray() : new int[] {send(root, bytes)});
    }

    void scatter(int root, IntToDoubleFunction bytesTo) {
        process.callTogether(
                rank == root
                        ? others().map(to -> send(to, bytesTo.applyAsDouble(to)))
                                .toArray()
                        : new int[] {receive(root)});
    }

    void scan(double bytes) {
        for (int bit = 1; bit < ranks; bit *= 2) {
            if ((rank ^ bit) < ranks) {
                process.callTogether(receive(rank ^ bit), send(rank ^ bit, bytes));
            }
        }
    }

    private IntStream others() {
        return IntStream.range(0, ranks).filter(other -> other != rank);
    }

    private int send(int to, double bytes) {
        return trace.send(label, to, tag, bytes);
    }

    private int receive(int from) {
        return trace.receive(label, from, tag);
    }
}
