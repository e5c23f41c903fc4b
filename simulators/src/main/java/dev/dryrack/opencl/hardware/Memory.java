package dev.dryrack.opencl.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;
import dev.dryrack.units.Bandwidth;
import org.jspecify.annotations.Nullable;

@Doc("A device's DRAM, and the way to it.")
public record Memory(
        @Doc("The data sheet's figure.") Bandwidth bandwidth,

        @Doc("The share of it that a stream of reads reaches, after refresh, row misses and ECC.")
        @Range(min = 0.01, max = 1)
        double efficiency,

        @Doc(value = "Of a load that misses every cache, on an idle device.", unit = "cycles")
        @Range(min = 1, max = 100_000)
        int latency,

        @Doc(value = "The cycles that contention between compute units adds at full load.", unit = "cycles")
        @Default("0")
        @Range(min = 0, max = 100_000)
        int contention,

        @Doc(value = "What a request fetches. A wave's accesses to one line are coalesced.", unit = "B")
        @Default("64")
        @Range(min = 16, max = 1024)
        int lineBytes,

        @Doc(
                value =
                        "The most bytes that a work-item loads in one instruction. A wider vector takes several strided loads.",
                unit = "B")
        @Default("16")
        @Range(min = 8, max = 128)
        int loadBytes,

        @Doc("The requests that one compute unit may have on their way to DRAM.") @Range(min = 1, max = 65_536)
        int requestsInFlight,

        @Doc(
                "What writing a line costs, as a multiple of reading one, where writes are few and each turns the bus round.")
        @Default("1")
        @Range(min = 1, max = 16)
        double writeCost,

        @Doc(
                "The share of requests for a line still on its way that fetch it again. If left out, it is the chance that the other waves' lines have pushed it out of every cache.")
        @Range(min = 0, max = 1)
        @Nullable
        Double refetch,

        @Doc("The time that turning the bus round adds to an even mix of reads and writes, as a share.")
        @Default("0")
        @Range(min = 0, max = 4)
        double turnaround,

        @Doc(value = "The least part of a line that the first cache moves; the whole line if left out.", unit = "B")
        @Range(min = 16, max = 1024)
        @Nullable
        Integer sectorBytes,

        @Doc("Whether a wave waits at a load of scattered addresses, rather than at the use of its result.")
        @Default("false")
        boolean blockingGathers,

        @Doc("Whether a store goes to DRAM without reading its line first, and so is none of the requests in flight.")
        @Default("false")
        boolean streamingStores,

        @Doc("How many lines ahead of a stream of loads the hardware fetches.") @Default("0") @Range(min = 0, max = 64)
        int prefetchLines) {

    public int sector() {
        return sectorBytes == null ? lineBytes : Math.min(lineBytes, sectorBytes);
    }
}
