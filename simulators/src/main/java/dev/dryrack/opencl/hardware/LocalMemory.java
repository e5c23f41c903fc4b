package dev.dryrack.opencl.hardware;

import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;
import dev.dryrack.units.ByteSize;

@Doc("A compute unit's scratchpad. Each bank gives one 4-byte word a cycle.")
public record LocalMemory(
        @Doc("In a compute unit.") @Range(min = 1024, max = 1 << 30)
        ByteSize size,

        @Doc("The most that one work-group may have.") @Range(min = 1024, max = 1 << 30)
        ByteSize perGroup,

        @Doc("Consecutive words lie in consecutive banks.") @Range(min = 1, max = 128)
        int banks,

        @Doc(value = "Of a load with no conflict.", unit = "cycles") @Range(min = 1, max = 10_000)
        int latency) {}
