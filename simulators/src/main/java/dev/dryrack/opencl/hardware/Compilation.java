package dev.dryrack.opencl.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;

@Doc("What a device's compiler does to a kernel.")
public record Compilation(
        @Doc("Whether an integer multiply-add is one instruction.") @Default("true")
        boolean integerMad,

        @Doc("The registers that it spends on starting loads ahead of their use.")
        @Default("16")
        @Range(min = 1, max = 256)
        int loadRegisters,

        @Doc("How many instructions ahead it looks to fill issue slots. With 1 it keeps the source's order.")
        @Default("1")
        @Range(min = 1, max = 64)
        int lookahead,

        @Doc("Whether integers that are the same for a whole work-group go to the scalar unit and its registers.")
        @Default("false")
        boolean scalarUniforms) {}
