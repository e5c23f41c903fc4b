package dev.dryrack.opencl.compiler;

import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.kernel.Buffer;
import dev.dryrack.opencl.kernel.DataType;
import dev.dryrack.opencl.kernel.Index;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Counts the registers that a kernel needs, from its values' live intervals. Where they are too few, the values that
 * live longest are kept in memory: loaded before each use, and stored after each write.
 */
final class Allocation {
    private static final int REGISTER_BYTES = 4;
    private static final int[] NONE = {};
    private static final Buffer STACK = Buffer.local("stack", DataType.INT, 1, 0);

    private final Device device;
    private final Values values;
    private final int[] first;
    private final int[] last;
    private final boolean[] spilled;
    private int position;
    private int liveBytes;
    private int spilledBytes;

    Allocation(Device device, Values values, List<Block> blocks) {
        this.device = device;
        this.values = values;
        first = new int[values.count()];
        last = new int[values.count()];
        spilled = new boolean[values.count()];
        Arrays.fill(first, -1);
        scan(blocks);
        spillToFit((device.registers().perItem() - device.registers().reserved()) * REGISTER_BYTES);
    }

    int registers() {
        return Math.max(
                1,
                (liveBytes + REGISTER_BYTES - 1) / REGISTER_BYTES
                        + device.registers().reserved());
    }

    int spilledBytes() {
        return spilledBytes;
    }

    List<Instruction> withSpills(List<Instruction> code) {
        if (spilledBytes == 0) {
            return code;
        }
        List<Instruction> result = new ArrayList<>();
        for (Instruction instruction : code) {
            Arrays.stream(instruction.reads())
                    .distinct()
                    .filter(value -> spilled[value])
                    .forEach(value -> result.addAll(spill("reload", value, new int[] {value}, NONE)));
            result.add(instruction);
            Arrays.stream(instruction.writes())
                    .filter(value -> spilled[value])
                    .forEach(value -> result.addAll(spill("spill", value, NONE, new int[] {value})));
        }
        return result;
    }

    /** One instruction for each register, of which only the last need be waited for. */
    private List<Instruction> spill(String name, int value, int[] writes, int[] reads) {
        var access = new Instruction.Access(STACK, Index.global(1), 0, 0, REGISTER_BYTES);
        int registers = Math.max(1, values.bytes(value) / REGISTER_BYTES);
        return IntStream.rangeClosed(1, registers)
                .mapToObj(register -> new Instruction(
                        Instruction.Kind.SPILL,
                        name + ".b32",
                        values.name(value),
                        device.pipelines().loadStore(),
                        register == registers ? writes : NONE,
                        reads,
                        access))
                .toList();
    }

    private void scan(List<Block> blocks) {
        for (Block block : blocks) {
            if (block instanceof Block.Loop loop) {
                int start = position;
                scan(loop.body());
                for (int value = 0; value < first.length; value++) {
                    // What comes into a loop is needed again on its next trip.
                    if (first[value] >= 0 && first[value] < start && last[value] >= start) {
                        last[value] = position;
                    }
                }
            } else if (block instanceof Block.Path path) {
                scan(path.body());
            } else {
                ((Block.Straight) block).instructions().forEach(this::scan);
            }
        }
    }

    private void scan(Instruction instruction) {
        for (int value : instruction.reads()) {
            last[value] = position;
        }
        for (int value : instruction.writes()) {
            first[value] = first[value] < 0 ? position : first[value];
            last[value] = position + 1;
        }
        position++;
    }

    /** Linear scan. A value's register is free for the result of the instruction that last reads it. */
    private void spillToFit(int budget) {
        List<Integer> byStart = IntStream.range(0, first.length)
                .filter(value -> first[value] >= 0)
                .boxed()
                .sorted(Comparator.comparingInt(value -> first[value]))
                .toList();
        List<Integer> live = new ArrayList<>();
        for (int value : byStart) {
            live.removeIf(other -> last[other] <= first[value]);
            live.add(value);
            int bytes = live.stream().mapToInt(values::bytes).sum();
            while (bytes > budget) {
                Integer furthest = Collections.max(live, Comparator.comparingInt(other -> last[other]));
                live.remove(furthest);
                spilled[furthest] = true;
                spilledBytes += values.bytes(furthest);
                bytes -= values.bytes(furthest);
            }
            liveBytes = Math.max(liveBytes, bytes);
        }
    }
}
