package dev.dryrack.opencl.ir;

import java.util.List;

/** Bounds an analysis that goes over a kernel until nothing changes, which a long chain of variables could drag out. */
final class PassLimit {
    private static final long MAX_VISITS = 30_000_000;

    private final List<Op> ops;
    private long visits;

    PassLimit(List<ControlNode> body) {
        ops = ControlNode.opsOf(body);
    }

    /** Called before each pass, with what it costs for each operation. */
    void spend(int each) {
        visits += (long) each * ops.size();
        if (visits > MAX_VISITS) {
            throw ops.get(ops.size() - 1).position.error("the kernel is too large to analyse");
        }
    }
}
