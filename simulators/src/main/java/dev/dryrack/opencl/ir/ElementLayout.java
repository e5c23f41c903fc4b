package dev.dryrack.opencl.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the scalars of an array's element lie. */
public record ElementLayout(long bytes, List<Leaf> leaves) {
    public record Leaf(long offset, ScalarType type) {}

    /** The one type of an element that has no other, and no padding. */
    public @Nullable ScalarType plainType() {
        ScalarType type = leaves.get(0).type();
        boolean plain =
                (long) leaves.size() * type.bytes() == bytes && leaves.stream().allMatch(leaf -> leaf.type() == type);
        return plain ? type : null;
    }
}
