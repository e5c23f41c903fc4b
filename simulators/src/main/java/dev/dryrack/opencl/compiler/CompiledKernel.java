package dev.dryrack.opencl.compiler;

import dev.dryrack.kind.Context;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.Pipeline;
import dev.dryrack.opencl.hardware.Unit;
import dev.dryrack.opencl.ir.ControlNode;
import dev.dryrack.opencl.ir.KernelCode;
import dev.dryrack.opencl.ir.Op;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A kernel compiled for one device: the bundles of each of its blocks. */
public final class CompiledKernel {
    private static final int MAX_INSTRUCTIONS = 400_000;

    public final KernelCode code;

    /** Block after block. */
    public final Bundle[] bundles;

    /** For each block and for the end, the position of its first bundle. */
    public final int[] blockStarts;

    /** For each block, how many of its instructions go to memory by an address. */
    public final int[] accesses;

    public final List<Instruction> instructions = new ArrayList<>();

    /** The size of a wave's scoreboard. */
    public final int scoreboardEntries;

    /** The 32-bit registers that a work-item needs, and the bytes that it keeps in memory for want of more. */
    public final int registers;

    public final int spilledBytes;

    /** Each instruction's values, before the scoreboard's entries replaced them. */
    private final List<int[][]> operands = new ArrayList<>();

    private final VirtualRegisters values;

    public CompiledKernel(KernelCode code, Device device, Context context) {
        this.code = code;
        values = new VirtualRegisters(code, device);
        Selection selection = new Selection(code, device, values);
        List<List<Instruction>> blocks = new ArrayList<>();
        for (ControlNode.Basic block : code.blocks()) {
            context.checkpoint();
            blocks.add(LoadHoisting.apply(
                    selection.select(block), values, device.compiler().loadRegisters() * Integer.BYTES));
        }
        Allocation allocation = new Allocation(device, values, code.body(), blocks);
        registers = allocation.registers();
        spilledBytes = allocation.spilledBytes();
        int[] entries = allocation.scoreboardEntries();
        scoreboardEntries = Arrays.stream(entries).max().orElse(0) + 1;
        blockStarts = new int[blocks.size() + 1];
        accesses = new int[blocks.size()];
        Packing packing = new Packing(device);
        List<Bundle> all = new ArrayList<>();
        for (int block = 0; block < blocks.size(); block++) {
            context.checkpoint();
            List<Instruction> whole = allocation.withSpills(blocks.get(block));
            if (instructions.size() + whole.size() > MAX_INSTRUCTIONS) {
                throw code.position().error("the kernel compiles to more than " + MAX_INSTRUCTIONS + " instructions");
            }
            for (List<Instruction> members : packing.pack(whole)) {
                for (Instruction instruction : members) {
                    number(instruction, entries);
                    accesses[block] += instruction.access < 0 ? 0 : 1;
                }
                all.add(new Bundle(members, block, device));
            }
            blockStarts[block + 1] = all.size();
        }
        bundles = all.toArray(Bundle[]::new);
    }

    private void number(Instruction instruction, int[] entries) {
        instruction.id = instructions.size();
        instructions.add(instruction);
        operands.add(new int[][] {instruction.writes, instruction.reads});
        instruction.writes = replaced(instruction.writes, entries);
        instruction.reads = replaced(instruction.reads, entries);
    }

    private static int[] replaced(int[] numbers, int[] by) {
        int[] result = new int[numbers.length];
        Arrays.setAll(result, at -> by[numbers[at]]);
        return result;
    }

    public int bundlesIn(int block) {
        return blockStarts[block + 1] - blockStarts[block];
    }

    /** How many of a vector's components one instruction moves. */
    public static int scalarsAtOnce(Op access, Device device) {
        return device.memory().loadBytes() / access.type.bytes();
    }

    /** The multiply-adds of this type that a compute unit's pipelines could finish in a cycle. */
    public static double peakMultiplyAdds(Device device, ScalarType type) {
        Pipeline multiplier = Selection.multiplier(device, type);
        Pipeline adder = device.pipelines().integer();
        boolean addTakesATurn =
                !type.floating() && !device.compiler().integerMad() && adder.unit() == multiplier.unit();
        return multiplier.packed()
                * (addTakesATurn ? 1 / (1 / multiplier.lanes() + 1 / adder.lanes()) : multiplier.lanes());
    }

    /** The unit that multiplies values of this type. */
    public static Unit unitOf(Device device, ScalarType type) {
        return Selection.multiplier(device, type).unit();
    }

    /** One line for each instruction. Those that issue together share a number. */
    public String listing() {
        StringBuilder text = new StringBuilder(
                        "; " + code.name() + ", as Dryrack's model of the device's compiler gives it\n")
                .append("; " + registers + " registers a work-item, " + spilledBytes + " bytes spilled\n")
                .append("; turn, source line, unit, instruction, registers written <- read\n")
                .append("; | marks an instruction that issues with the one above\n");
        for (int at = 0; at < bundles.length; at++) {
            Bundle bundle = bundles[at];
            text.append(at == blockStarts[bundle.block] ? "block " + bundle.block + ":\n" : "");
            for (Instruction instruction : bundle.instructions) {
                Op op = instruction.op;
                int[][] used = operands.get(instruction.id);
                String line = String.format(
                        Locale.ROOT,
                        "%5s %5d  %-10s  %-18s %s <- %s%s",
                        instruction.equals(bundle.instructions[0]) ? Integer.toString(at) : "|",
                        op.position.line(),
                        Names.of(instruction.pipeline.unit()),
                        instruction.mnemonic,
                        values.names(used[0]),
                        values.names(used[1]),
                        instruction.access >= 0 && op.operands[0].name != null
                                ? "  [" + op.operands[0].name + "]"
                                : "");
                text.append(line.stripTrailing()).append('\n');
            }
        }
        return text.toString();
    }
}
