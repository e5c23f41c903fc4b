package dev.dryrack.opencl.hardware;

import dev.dryrack.schema.Doc;
import java.util.IdentityHashMap;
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
        Pipeline loadStore) {

    /** The field that holds this very pipeline, since two may be equal. Any other is made from the scalar one. */
    public String nameOf(Pipeline pipeline) {
        IdentityHashMap<@Nullable Pipeline, String> names = new IdentityHashMap<>();
        names.put(fp64, "fp64");
        names.put(fp16, "fp16");
        names.put(fp32, "fp32");
        names.put(multiply, "multiply");
        names.put(integer, "integer");
        names.put(special, "special");
        names.put(loadStore, "loadStore");
        return names.getOrDefault(pipeline, "scalar");
    }
}
