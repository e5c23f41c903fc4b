package dev.dryrack.opencl.run;

import dev.dryrack.opencl.ir.ControlNode;
import dev.dryrack.opencl.ir.KernelCode;
import dev.dryrack.opencl.ir.Op;
import dev.dryrack.opencl.ir.Value;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An array for each value that is worked out, with an entry for each work-item, or just one for a uniform value. A
 * temporary that its own block has done with passes its array on, which keeps a long unrolled block in the cache.
 */
final class RegisterFile {
    private static final long MAX_ENTRIES = 16 << 20;

    private final KernelLaunch launch;
    private final long[] @Nullable [] arrays;
    private final Deque<long[]> free = new ArrayDeque<>();
    private final int[] lastUse;
    private long entries;

    RegisterFile(KernelLaunch launch, Predicate<Op> runs) {
        this.launch = launch;
        KernelCode code = launch.code();
        arrays = new long[code.values()][];
        lastUse = lastUses(code);
        for (Op op : code.ops()) {
            boolean worked = runs.test(op);
            for (Value value : worked ? op.results : new Value[0]) {
                of(value);
            }
            for (Value operand : op.operands) {
                long[] array = arrays[operand.id];
                if (array != null && array.length > 1 && lastUse[operand.id] == op.id) {
                    lastUse[operand.id] = -1;
                    free.push(array);
                }
            }
        }
    }

    /** For each temporary that only its own block reads, the last operation that does; -1 for other values. */
    private static int[] lastUses(KernelCode code) {
        int[] lastUse = new int[code.values()];
        Arrays.fill(lastUse, -1);
        for (ControlNode.Basic block : code.blocks()) {
            for (Op op : block.ops) {
                for (Value operand : op.operands) {
                    boolean own = operand.definition != null && operand.definition.id >= block.ops.get(0).id;
                    lastUse[operand.id] = own ? op.id : -1;
                }
            }
        }
        ControlNode.walk(code.body(), node -> {
            if (node instanceof ControlNode.Loop loop && loop.test != null) {
                Arrays.stream(loop.test.operands).forEach(operand -> lastUse[operand.id] = -1);
            }
        });
        return lastUse;
    }

    long[] of(Value value) {
        long[] array = arrays[value.id];
        if (array == null) {
            array = allocate(value);
            arrays[value.id] = array;
        }
        return array;
    }

    private long[] allocate(Value value) {
        if (value.kind == Value.Kind.ARGUMENT) {
            Argument.ByValue given = (Argument.ByValue) launch.arguments().get((int) (value.bits >> Integer.SIZE));
            return new long[] {given.content().at(value.bits & 0xffff_ffffL, value.type)};
        }
        if (value.uniform) {
            return new long[] {value.bits};
        }
        // A value that other blocks read may be written long before, so only a block's own may share.
        if (!free.isEmpty() && lastUse[value.id] >= 0) {
            return free.pop();
        }
        entries += launch.range().workGroupSize();
        if (entries > MAX_ENTRIES) {
            throw launch.code().position().error("the kernel keeps too many values for a work-group of this size");
        }
        return new long[launch.range().workGroupSize()];
    }
}
