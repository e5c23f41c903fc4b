package dev.dryrack.opencl.language;

import dev.dryrack.opencl.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a value lies: in a variable's registers, or in memory. The address is as an {@link Op} has it.
 *
 * @param registers the variable, if it lives in those; then only the offset counts
 * @param swizzle the components that are meant of a vector, or empty for all
 */
record Place(
        ClType type,
        ClType.Qualifiers qualifiers,
        @Nullable Storage registers,
        Value base,
        @Nullable Value index,
        long bias,
        long scale,
        long offset,
        List<Integer> swizzle) {

    /** A variable in registers, with its scalars by their offsets. A value with no name has no variable. */
    static final class Storage {
        final Symbol.@Nullable Variable variable;
        final Map<Long, Emitter.Cell> cells = new HashMap<>();

        /** What a pointer to it holds, once there is one. */
        @Nullable
        Value address;

        Storage(Symbol.@Nullable Variable variable) {
            this.variable = variable;
        }
    }

    /** A part of it that starts so many bytes in. */
    Place part(ClType inner, long bytes) {
        return new Place(inner, qualifiers, registers, base, index, bias, scale, offset + bytes, List.of());
    }

    Place components(List<Integer> chosen) {
        return new Place(type, qualifiers, registers, base, index, bias, scale, offset, chosen);
    }
}
