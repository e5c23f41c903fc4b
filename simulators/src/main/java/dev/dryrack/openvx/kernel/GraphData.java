package dev.dryrack.openvx.kernel;

import java.util.List;

/** What a node reads or writes. A name with {@code #} in it is of something within one node, which users cannot name. */
public sealed interface GraphData permits GraphImage, Pyramid, GraphList {
    String name();

    /** What passes read and write of it: a pyramid's levels, and otherwise itself. */
    default List<? extends GraphData> parts() {
        return List.of(this);
    }
}
