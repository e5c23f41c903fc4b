package dev.dryrack.cluster.hardware;

import static java.util.Objects.requireNonNull;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.ByteSize;
import dev.dryrack.units.Time;
import org.jspecify.annotations.Nullable;

@Doc("A node's cores and memory. Rates count each byte that is copied or reduced once, unless they say otherwise.")
public record Node(
        @Doc("The most ranks that it runs.") @Range(min = 1, max = 4096)
        int cores,

        @Doc("From one core's write to another's read.") Time sharedMemoryLatency,
        @Doc("How fast one core copies.") Bandwidth copyBandwidth,

        @Doc("How fast one core combines a vector with its own.")
        Bandwidth reduceBandwidth,

        @Doc(
                "What main memory delivers to all cores together. A byte that is copied or reduced counts copyTraffic times.")
        Bandwidth memoryBandwidth,

        @Doc(
                "How often a copied byte crosses the memory bus: 3 where it is read, its target is read, and then written.")
        @Default("1")
        @Range(min = 1, max = 16)
        double copyTraffic,

        @Doc("The last-level caches, which speed up buffers that fit.") @Nullable
        Cache cache) {

    @Doc("All last-level caches of a node.")
    public record Cache(
            @Doc("Their size together.") ByteSize size,

            @Doc("How fast all cores together copy or reduce within them.") @Nullable
            Bandwidth bandwidth,

            @Doc("In place of bandwidth: what each core adds to it, as each brings its slice of the cache.") @Nullable
            Bandwidth bandwidthPerCore) {

        public Cache {
            if (bandwidth == null && bandwidthPerCore == null) {
                throw new InvalidInputException("/bandwidth", "expected bandwidth or bandwidthPerCore");
            }
        }

        double rate(int cores) {
            return bandwidth != null
                    ? bandwidth.bytesPerMicrosecond()
                    : cores * requireNonNull(bandwidthPerCore).bytesPerMicrosecond();
        }
    }

    /** The bytes a microsecond that all cores together copy or reduce in main memory. */
    public double memoryRate() {
        return memoryBandwidth.bytesPerMicrosecond() / copyTraffic;
    }

    /** The same, when the node's buffers take this much room. */
    public double sharedRate(double workingSetBytes) {
        if (cache == null) {
            return memoryRate();
        }
        double hits = Math.min(1, (double) cache.size().bytes() / Math.max(1, workingSetBytes));
        return 1 / (hits / Math.max(cache.rate(cores), memoryRate()) + (1 - hits) / memoryRate());
    }
}
