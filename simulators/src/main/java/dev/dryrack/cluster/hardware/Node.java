package dev.dryrack.cluster.hardware;

import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;
import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Time;
import org.jspecify.annotations.Nullable;

@Doc("A node's cores and memory. Rates count each byte that is copied or reduced once.")
public record Node(
        @Doc("The most ranks that it runs.") @Range(min = 1, max = 4096)
        int cores,

        @Doc("From one core's write to another's read.") Time sharedMemoryLatency,
        @Doc("How fast one core copies.") Bandwidth copyBandwidth,

        @Doc("How fast one core combines a vector with its own.")
        Bandwidth reduceBandwidth,

        @Doc("How fast all cores together copy or reduce in main memory.")
        Bandwidth memoryBandwidth,

        @Doc("The last-level caches, which speed up buffers that fit.") @Nullable
        Cache cache) {

    @Doc("All last-level caches of a node.")
    public record Cache(
            @Doc("Their size together.") ByteSize size,

            @Doc("How fast all cores together copy or reduce within them.")
            Bandwidth bandwidth) {}

    /** The bytes a microsecond that all cores share, when the node's buffers take this much room. */
    public double sharedRate(double workingSetBytes) {
        if (cache == null) {
            return memoryBandwidth.bytesPerMicrosecond();
        }
        double hits = Math.min(1, (double) cache.size().bytes() / Math.max(1, workingSetBytes));
        return 1
                / (hits / cache.bandwidth().bytesPerMicrosecond() + (1 - hits) / memoryBandwidth.bytesPerMicrosecond());
    }
}
