package dev.dryrack.opencl.language;

import dev.dryrack.opencl.ir.Value;
import java.util.List;

/** The value of an expression: a scalar for each leaf of its type. */
record Typed(ClType type, List<Value> parts) {
    static final Typed NOTHING = new Typed(ClType.Nothing.VOID, List.of());

    static Typed of(Value scalar) {
        return new Typed(new ClType.Numeric(scalar.type, 1), List.of(scalar));
    }

    Value first() {
        return parts.get(0);
    }

    /** A scalar stands for every component. */
    Value part(int component) {
        return parts.get(parts.size() == 1 ? 0 : component);
    }
}
