package dev.dryrack.opencl.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;

@Doc("A compute unit's 32-bit registers.")
public record Registers(
        @Doc("In the whole compute unit.") @Range(min = 1, max = 1 << 24)
        int perUnit,

        @Doc("The most that a work-item may have. Values beyond them are spilled to memory.")
        @Range(min = 16, max = 4096)
        int perItem,

        @Doc("A work-item's registers are allotted in multiples of this.") @Default("1") @Range(min = 1, max = 256)
        int granule,

        @Doc("What every work-item needs for ids and addresses.") @Default("0") @Range(min = 0, max = 8)
        int reserved) {}
