package dev.dryrack.opencl.compiler;

import dev.dryrack.opencl.hardware.Device;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** What a wave issues in one turn. Its fields are bare, for the simulator's inner loop. */
public final class Bundle {
    public final Instruction[] instructions;

    /** The values that must be ready first: those that it reads, and those that it overwrites. */
    public final int[] waitsFor;

    /** For each instruction, the ordinal of its unit, and the cycles that it keeps that busy. */
    public final int[] units;

    public final double[] intervals;

    /** Where a loop goes back to, or where a skip lands. */
    public int target;

    /** A loop's trips, and its depth from 1. */
    public int trips;

    public int depth;

    /** For a skip, whether a work-item takes the path that follows. */
    public IntPredicate taken = item -> true;

    Bundle(List<Instruction> members, Device device) {
        instructions = members.toArray(Instruction[]::new);
        units = new int[instructions.length];
        intervals = new double[instructions.length];
        int[] values = {};
        for (int slot = 0; slot < instructions.length; slot++) {
            Instruction member = instructions[slot];
            units[slot] = member.pipeline().unit().ordinal();
            intervals[slot] = device.interval(member.pipeline());
            values = append(append(values, member.reads()), member.writes());
        }
        waitsFor = values;
    }

    private static int[] append(int[] some, int[] more) {
        int[] all = Arrays.copyOf(some, some.length + more.length);
        System.arraycopy(more, 0, all, some.length, more.length);
        return all;
    }

    public Instruction.Kind kind() {
        return instructions[0].kind();
    }

    /** Whether any of the work-items from {@code first} up to {@code end} takes the path that follows. */
    public boolean takenByAny(int first, int end) {
        return IntStream.range(first, end).anyMatch(taken);
    }
}
