package dev.dryrack.opencl.run;

import dev.dryrack.opencl.ir.ScalarType;
import java.util.function.Supplier;

/** What the host passes for one of a kernel's parameters. */
public sealed interface Argument {
    /** A buffer's scalars, as values of their type. */
    interface Content {
        Content ZERO = (position, type) -> 0;

        long at(long position, ScalarType type);
    }

    /** @param content made only when it is needed, since a shuffled one is costly */
    record Array(long elements, Supplier<Content> content) implements Argument {}

    /** @param content by the position of each scalar in a vector or a struct */
    record ByValue(Content content) implements Argument {}

    static Argument number(double value) {
        return new ByValue((position, type) -> type.of(value));
    }

    static Argument output(long elements) {
        return new Array(elements, () -> Content.ZERO);
    }
}
