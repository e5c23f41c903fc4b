package dev.dryrack.cluster.hardware;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;
import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.Time;

@Doc("A GPU or another accelerator.")
public record Gpu(
        @Doc("What its memory sustains, reads and writes together.")
        Bandwidth memoryBandwidth,

        @Doc("Its peak in double precision, in Gop/s.") @Range(min = 0.001, max = 1e9)
        double throughput,

        @Doc("The cost of starting a copy or a kernel.") Time start,

        @Doc("With one copy engine, copies to and from the host take turns.") @Default("2") @Range(min = 1, max = 64)
        int copyEngines) {}
