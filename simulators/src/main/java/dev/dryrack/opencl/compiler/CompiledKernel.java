package dev.dryrack.opencl.compiler;

import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.Pipeline;
import dev.dryrack.opencl.hardware.Unit;
import dev.dryrack.opencl.kernel.DataType;
import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A kernel compiled for one device.
 *
 * @param values how many values its instructions name
 * @param registers the 32-bit registers that a work-item needs
 * @param spilledBytes what a work-item keeps in memory for want of registers
 */
public record CompiledKernel(Kernel kernel, List<Bundle> bundles, int values, int registers, int spilledBytes) {
    /** How deep loops may nest. */
    public static final int MAX_DEPTH = 2;

    private static final int[] NONE = {};

    public static CompiledKernel compile(Kernel kernel, Device device) {
        Values values = new Values();
        int loadBytes = device.compiler().loadRegisters() * Integer.BYTES;
        List<Block> selected = new Selection(device, values).select(kernel.body(), 0);
        List<Block> ordered = Block.rewrite(selected, code -> LoadHoisting.apply(code, values, loadBytes));
        Allocation allocation = new Allocation(device, values, ordered);
        List<Bundle> bundles = new ArrayList<>();
        emit(Block.rewrite(ordered, allocation::withSpills), 0, device, new Packing(device), bundles);
        return new CompiledKernel(
                kernel, List.copyOf(bundles), values.count(), allocation.registers(), allocation.spilledBytes());
    }

    /** The multiply-adds of this type that a compute unit's pipelines could finish in a cycle. */
    public static double peakMultiplyAdds(Device device, DataType type) {
        Pipeline multiplier = Selection.multiplier(device, type);
        Pipeline adder = device.pipelines().integer();
        boolean addTakesATurn =
                type == DataType.INT && !device.compiler().integerMad() && adder.unit() == multiplier.unit();
        return addTakesATurn
                ? 1 / (1 / multiplier.lanes() + 1 / adder.lanes())
                : multiplier.lanes() * multiplier.packed();
    }

    /** The unit that multiplies values of this type. */
    public static Unit unitOf(Device device, DataType type) {
        return Selection.multiplier(device, type).unit();
    }

    private static void emit(List<Block> blocks, int depth, Device device, Packing packing, List<Bundle> bundles) {
        for (Block block : blocks) {
            if (block instanceof Block.Loop loop) {
                int start = bundles.size();
                emit(loop.body(), depth + 1, device, packing, bundles);
                Bundle back = control(Instruction.Kind.LOOP, "loop", loop.trips() + " trips", device);
                back.target = start;
                back.trips = loop.trips();
                back.depth = depth + 1;
                bundles.add(back);
            } else if (block instanceof Block.Path path) {
                Bundle skip = control(Instruction.Kind.SKIP, "skip", "unless a lane takes path " + path.path(), device);
                bundles.add(skip);
                emit(path.body(), depth, device, packing, bundles);
                skip.target = bundles.size();
                skip.taken = item -> path.branch().pathOf(item) == path.path();
            } else {
                packing.pack(((Block.Straight) block).instructions())
                        .forEach(members -> bundles.add(new Bundle(members, device)));
            }
        }
    }

    private static Bundle control(Instruction.Kind kind, String mnemonic, String operands, Device device) {
        Pipeline scalar = device.pipelines().scalar();
        return new Bundle(List.of(new Instruction(kind, mnemonic, operands, scalar, NONE, NONE, null)), device);
    }

    /** The turns that a wave with the work-items from {@code first} up to {@code end} takes. */
    public long turnsOf(int first, int end) {
        long[] before = new long[bundles.size() + 1];
        int at = 0;
        while (at < bundles.size()) {
            Bundle bundle = bundles.get(at);
            long turns = before[at] + 1;
            if (bundle.kind() == Instruction.Kind.LOOP) {
                turns += (bundle.trips - 1) * (turns - before[bundle.target]);
            }
            at = bundle.kind() == Instruction.Kind.SKIP && !bundle.takenByAny(first, end) ? bundle.target : at + 1;
            before[at] = turns;
        }
        return before[bundles.size()];
    }

    /** One line for each instruction. Those that issue together share a number. */
    public String listing() {
        StringBuilder text = new StringBuilder(
                        "; " + kernel.name() + ", as Dryrack's model of the device's compiler gives it\n")
                .append("; " + registers + " registers a work-item, " + spilledBytes + " bytes spilled\n")
                .append(
                        "; turn, unit, instruction (result first); | marks an instruction that issues with the one above\n");
        for (int at = 0; at < bundles.size(); at++) {
            Bundle bundle = bundles.get(at);
            boolean jumps = bundle.kind() == Instruction.Kind.LOOP || bundle.kind() == Instruction.Kind.SKIP;
            for (int slot = 0; slot < bundle.instructions.length; slot++) {
                Instruction instruction = bundle.instructions[slot];
                text.append(String.format(
                        Locale.ROOT,
                        "%5s  %-10s  %-13s %s%s\n",
                        slot == 0 ? Integer.toString(at) : "|",
                        Names.of(instruction.pipeline().unit()),
                        instruction.mnemonic(),
                        jumps ? "to " + bundle.target + ", " : "",
                        instruction.operands()));
            }
        }
        return text.toString();
    }
}
