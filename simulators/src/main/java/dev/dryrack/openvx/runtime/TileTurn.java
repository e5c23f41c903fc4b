package dev.dryrack.openvx.runtime;

import java.util.List;

/**
 * A cluster's commands for one tile: get, compute, put.
 *
 * @param compute microseconds of its cores
 * @param useful the part of that which is neither halo nor overhead
 */
record TileTurn(List<DmaTransfer> gets, double compute, double useful, List<DmaTransfer> puts) {
    /** @param peer the cluster at the other end, or {@link #DDR} */
    record DmaTransfer(String what, int peer, long bytes, int rows) {
        static final int DDR = -1;
    }
}
