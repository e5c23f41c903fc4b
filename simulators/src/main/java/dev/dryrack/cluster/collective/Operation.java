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
    SENDRECV,
    /** A stream each way at once. */
    BISTREAM,
    /** A stream from each rank of the first half to its like in the second. */
    MULTISTREAM,
    /** A request, and the data in answer, as in an RDMA read. */
    FETCH;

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
        return this == PINGPONG || this == STREAM || this == BISTREAM || this == FETCH;
    }

    public boolean isStream() {
        return this == STREAM || this == BISTREAM || this == MULTISTREAM;
    }

    /** How many times its size counts towards its rate. */
    public long sends(int ranks) {
        return switch (this) {
            case STREAM -> WINDOW;
            case BISTREAM -> 2L * WINDOW;
            case MULTISTREAM -> (long) (ranks / 2) * WINDOW;
            default -> 1;
        };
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
