package dev.dryrack.opencl.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;

@Doc("A compute unit's 32-bit registers.")
public record Registers(
        @Doc(value = "In the whole compute unit.", unit = "registers") @Range(min = 1, max = 1 << 24)
        int perUnit,

        @Doc(
                value = "The most that a work-item may have. Values beyond them are spilled to memory.",
                unit = "registers")
        @Range(min = 16, max = 4096)
        int perItem,

        @Doc(value = "A work-item's registers are allotted in multiples of this.", unit = "registers")
        @Default("1")
        @Range(min = 1, max = 256)
        int granule,

        @Doc(value = "What every work-item needs for ids and addresses.", unit = "registers")
        @Default("0")
        @Range(min = 0, max = 8)
        int reserved) {}
