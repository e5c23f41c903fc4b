package dev.dryrack.cluster.collective;

import java.util.Locale;

/** What a schedule achieves. The root is always rank 0. */
public enum Operation {
    ALLREDUCE,
    REDUCE,
    BCAST,
    ALLGATHER,
    REDUCE_SCATTER,
    ALLTOALL,
    GATHER,
    SCATTER,
    BARRIER,
    PINGPONG,
    STREAM,
    SENDRECV;

    /** The sends in one window of {@link #STREAM}. */
    public static final int WINDOW = 64;

    /** Whether its size is that of one rank's block, and not of the whole vector. */
    public boolean isSizedByBlock() {
        return switch (this) {
            case ALLGATHER, REDUCE_SCATTER, ALLTOALL, GATHER, SCATTER -> true;
            default -> false;
        };
    }

    /** Whether it runs between the first and the last rank alone. */
    public boolean isBetweenTwoRanks() {
        return this == PINGPONG || this == STREAM;
    }

    /** The size that nccl-tests prints. */
    public double totalBytes(double bytes, int ranks) {
        return isSizedByBlock() ? bytes * ranks : bytes;
    }

    /** Bus bandwidth over algorithm bandwidth, as nccl-tests defines them. */
    public double busFactor(int ranks) {
        double others = (ranks - 1.0) / ranks;
        if (this == ALLREDUCE) {
            return 2 * others;
        }
        return isSizedByBlock() ? others : 1;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
