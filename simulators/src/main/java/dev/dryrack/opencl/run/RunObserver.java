package dev.dryrack.opencl.run;

import dev.dryrack.opencl.ir.ControlNode;
import dev.dryrack.opencl.ir.Op;

/** Is told what a work-group does. */
public interface RunObserver {
    RunObserver NONE = (block, items, weight) -> true;

    /**
     * Tells whether to go on.
     *
     * @param weight how many runs of the block this one stands for, where trips of a loop are skipped
     */
    boolean entering(ControlNode.Basic block, int[] items, double weight);

    /** @param addresses by local id; only those of {@code items} mean anything */
    default void accessed(Op op, int[] items, long[] addresses) {}
}
