package dev.dryrack.opencl.hardware;

import dev.dryrack.schema.Doc;
import org.jspecify.annotations.Nullable;

@Doc("A pipeline for each class of instruction.")
public record Pipelines(
        @Doc("Arithmetic on float.") Pipeline fp32,

        @Doc("Arithmetic on double, where the device has it.") @Nullable
        Pipeline fp64,

        @Doc("Arithmetic on half, where the device has it.") @Nullable
        Pipeline fp16,

        @Doc("32-bit integer multiplication.") Pipeline multiply,
        @Doc("Integer addition, and moves.") Pipeline integer,
        @Doc("Reciprocal square roots.") Pipeline special,
        @Doc("Loop counters, branches and barriers.") Pipeline scalar,

        @Doc("Issuing a load or store. Its latency is that of the memory that it reaches.")
        Pipeline loadStore) {}
