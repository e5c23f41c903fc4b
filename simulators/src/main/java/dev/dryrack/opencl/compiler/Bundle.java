package dev.dryrack.opencl.compiler;

import dev.dryrack.opencl.hardware.Device;
import java.util.Arrays;
import java.util.List;

/** What a wave issues in one turn. Its fields are bare, for the simulator's inner loop. */
public final class Bundle {
    public final Instruction[] instructions;

    /** The values that must be ready first. */
    public final int[] waitsFor;

    /** For each instruction, the ordinal of its unit, and the cycles that it keeps that busy. */
    public final int[] units;

    public final double[] intervals;

    /** The id of its block. */
    public final int block;

    Bundle(List<Instruction> members, int block, Device device) {
        this.block = block;
        instructions = members.toArray(Instruction[]::new);
        units = new int[instructions.length];
        intervals = new double[instructions.length];
        int[] values = {};
        for (int slot = 0; slot < instructions.length; slot++) {
            Instruction member = instructions[slot];
            units[slot] = member.pipeline.unit().ordinal();
            intervals[slot] = device.interval(member.pipeline);
            values = Arrays.copyOf(values, values.length + member.reads.length);
            System.arraycopy(member.reads, 0, values, values.length - member.reads.length, member.reads.length);
        }
        waitsFor = values;
    }
}
