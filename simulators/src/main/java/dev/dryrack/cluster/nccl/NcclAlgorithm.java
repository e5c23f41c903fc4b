package dev.dryrack.cluster.nccl;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.schema.Names;
import java.util.List;

/** The shapes that NCCL gives a collective. */
public enum NcclAlgorithm {
    /** Round a ring; for bcast and reduce, along it once. */
    RING,
    /** A chain within each node, and two binary trees between nodes. */
    TREE,
    /** Reduced and multicast by the NVSwitches, with the two trees between nodes. */
    NVLS,
    /** Reduced by the network's switches, each rail with its share of the vector. */
    COLLNET,
    /** Sends and receives. */
    DIRECT;

    /** None if NCCL lacks the operation. */
    public static List<NcclAlgorithm> of(Operation operation) {
        return switch (operation) {
            case ALLREDUCE -> List.of(RING, TREE, NVLS, COLLNET);
            case ALLGATHER, REDUCE_SCATTER -> List.of(RING, NVLS);
            case BCAST, REDUCE -> List.of(RING);
            case ALLTOALL, SENDRECV, GATHER, SCATTER -> List.of(DIRECT);
            case BARRIER, PINGPONG, STREAM, BISTREAM, MULTISTREAM, FETCH -> List.of();
        };
    }

    @Override
    public String toString() {
        return Names.of(this);
    }
}
