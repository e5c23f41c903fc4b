package dev.dryrack.opencl.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;

@Doc("How one class of instruction runs.")
public record Pipeline(
        @Doc("The hardware that it occupies.") Unit unit,

        @Doc("Work-items a cycle, over the whole compute unit.") @Range(min = 0.25, max = 4096)
        double lanes,

        @Doc(value = "Cycles until a dependent instruction can issue.", unit = "cycles") @Range(min = 1, max = 10_000)
        int latency,

        @Doc("The issue slots that it takes.") @Default("1") @Range(min = 1, max = 8)
        int slots,

        @Doc("The components of a vector that one instruction works on.") @Default("1") @Range(min = 1, max = 16)
        int packed) {}
