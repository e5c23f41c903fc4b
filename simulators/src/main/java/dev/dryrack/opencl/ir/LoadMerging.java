package dev.dryrack.opencl.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Makes one vector load of neighbouring scalar loads from a local array, as compilers do where they can tell that the
 * address is aligned. It halves the loads of a tiled matrix product.
 */
final class LoadMerging {
    private static final int MAX_BYTES = 16;

    private LoadMerging() {}

    static void apply(ControlNode.Basic block) {
        Map<List<Object>, Op> open = new HashMap<>();
        List<Op> kept = new ArrayList<>();
        for (Op op : block.ops) {
            if (op.space == AddressSpace.LOCAL && op.opcode != Opcode.LOAD) {
                open.clear();
            } else if (op.space == AddressSpace.LOCAL && op.operands[0].constant() && op.scale % MAX_BYTES == 0) {
                long start = op.operands[0].bits + op.offset;
                List<Object> key = List.of(op.operands[1], op.bias, op.scale, op.type, Math.floorDiv(start, MAX_BYTES));
                Op first = open.get(key);
                if (first != null
                        && first.operands[0].bits + first.offset + first.bytes() == start
                        && first.bytes() + op.bytes() <= MAX_BYTES) {
                    first.results = Stream.of(first.results, op.results)
                            .flatMap(Arrays::stream)
                            .toArray(Value[]::new);
                    Arrays.stream(op.results).forEach(result -> result.definition = first);
                    continue;
                }
                if (start % MAX_BYTES == 0) {
                    open.put(key, op);
                }
            }
            kept.add(op);
        }
        block.ops.clear();
        block.ops.addAll(kept);
    }
}
