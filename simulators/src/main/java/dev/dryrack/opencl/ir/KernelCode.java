package dev.dryrack.opencl.ir;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A kernel with its helper functions inlined and its dead code gone. Nothing changes it after {@link #of}.
 *
 * @param values how many values it numbers
 * @param requiredSize what {@code reqd_work_group_size} gives, or empty
 * @param steering the operations that addresses and conditions depend on, by id
 */
public record KernelCode(
        String name,
        SourcePosition position,
        List<Parameter> parameters,
        List<MemoryRegion> regions,
        List<ControlNode> body,
        List<ControlNode.Basic> blocks,
        List<Op> ops,
        int values,
        List<Integer> requiredSize,
        BitSet steering) {

    /** @param region what a pointer points to; for a scalar or a vector there is none */
    public record Parameter(
            String name, ElementLayout layout, @Nullable MemoryRegion region) {}

    public static KernelCode of(
            String name,
            SourcePosition position,
            List<Parameter> parameters,
            List<MemoryRegion> regions,
            List<ControlNode> body,
            int values,
            List<Integer> requiredSize) {
        List<ControlNode.Basic> blocks = ControlNode.blocksOf(body);
        number(blocks);
        BitSet live = Slice.ofEffects(body);
        blocks.forEach(block -> block.ops.removeIf(op -> !live.get(op.id)));
        blocks.forEach(LoadMerging::apply);
        number(blocks);
        Uniformity.mark(body);
        Inductions.mark(body);
        return new KernelCode(
                name,
                position,
                parameters,
                regions,
                body,
                blocks,
                ControlNode.opsOf(body),
                values,
                requiredSize,
                Slice.ofAddresses(body));
    }

    private static void number(List<ControlNode.Basic> blocks) {
        int ops = 0;
        for (int at = 0; at < blocks.size(); at++) {
            blocks.get(at).id = at;
            for (Op op : blocks.get(at).ops) {
                op.id = ops++;
            }
        }
    }

    /** The first read of a buffer on which an address or a condition depends. */
    public Optional<Op> steeringRead() {
        return ops.stream()
                .filter(op -> op.onMemory() && op.opcode != Opcode.STORE && steering.get(op.id))
                .filter(op -> op.space == AddressSpace.GLOBAL)
                .findFirst();
    }
}
