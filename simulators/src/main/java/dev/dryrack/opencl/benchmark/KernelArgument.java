package dev.dryrack.opencl.benchmark;

import dev.dryrack.schema.Doc;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

@Doc("What to pass for a parameter. A whole number may be given as an expression of macros, such as N * N.")
public record KernelArgument(
        @Doc("For a pointer: how many of what it points to.") @Nullable
        JsonNode elements,

        @Doc(
                "For a scalar, its value, and for a vector or a struct, a list. For a buffer, what its elements are filled with.")
        @Nullable
        JsonNode value,

        @Doc("How a buffer with no value is filled; random if left out.") @Nullable
        Fill fill,

        @Doc(
                "A buffer's numbers are from 0 and below this. If left out: 1 for floats, a ramp's length, or for random integers the length of the shortest array, so that they can index any.")
        @Nullable
        JsonNode max) {

    public enum Fill {
        RANDOM,
        /** Rising evenly, as indices in order or the starts of a sparse matrix's rows do. */
        RAMP
    }
}
