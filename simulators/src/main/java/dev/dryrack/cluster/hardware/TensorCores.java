package dev.dryrack.cluster.hardware;

import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Range;
import dev.dryrack.units.Time;
import org.jspecify.annotations.Nullable;

@Doc("A GPU's units for matrix products, and what tuned kernels get out of them.")
public record TensorCores(
        @Doc(value = "The dense peak in BF16 and FP16, in Gop/s.", unit = "Gop/s") @Range(min = 1, max = 1e10)
        double throughput,

        @Doc(value = "The dense peak in FP8, if they have it.", unit = "Gop/s") @Range(min = 1, max = 1e10) @Nullable
        Double fp8Throughput,

        @Doc("How many multiprocessors share the peak. Each works on one tile of a product at a time.")
        @Range(min = 1, max = 1 << 16)
        int multiprocessors,

        @Doc("The share of a multiprocessor's peak that a tile's inner loop reaches.") @Range(min = 0.01, max = 1)
        double tileEfficiency,

        @Doc("Filling a tile's pipeline, and writing its result.")
        Time tileOverhead,

        @Doc("The share of the peak that the power limit leaves, with all of them busy.") @Range(min = 0.01, max = 1)
        double sustained,

        @Doc("The same in FP8; as sustained if left out.") @Range(min = 0.01, max = 1) @Nullable
        Double fp8Sustained,

        @Doc("The share of the peak that fused attention reaches on long sequences.") @Range(min = 0.01, max = 1)
        double attentionEfficiency,

        @Doc("What a fused attention kernel takes on the shortest sequence.")
        Time attentionStart) {}
