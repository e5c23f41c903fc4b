package dev.dryrack.opencl.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Range;
import dev.dryrack.units.ByteSize;
import org.jspecify.annotations.Nullable;

@Doc("A level of cache, which evicts the least recently used line of a set.")
public record Cache(
        @Doc("What results call it, such as L1.") String name,

        @Doc("All that one compute unit can reach at this level.") @Range(min = 1024)
        ByteSize size,

        @Doc(value = "Of a load that hits here, in all.", unit = "cycles") @Range(min = 1, max = 100_000)
        int latency,

        @Doc(value = "What it gives one compute unit.", unit = "B/cycle") @Range(min = 1, max = 4096)
        double bytesPerCycle,

        @Doc("Lines in a set. With fewer, misses begin further below the cache's size.")
        @Default("16")
        @Range(min = 1, max = 512)
        int ways,

        @Doc("Whether all compute units share it. If left out, they share all but the first of several.") @Nullable
        Boolean shared) {

    public Cache {
        Names.requirePlainText("/name", name, 40);
    }
}
