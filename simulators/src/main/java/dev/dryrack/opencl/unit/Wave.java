package dev.dryrack.opencl.unit;

import dev.dryrack.opencl.compiler.Bundle;
import dev.dryrack.opencl.compiler.Instruction;
import java.util.ArrayList;
import java.util.List;

/** A resident wave: where it is in its trace, and its scoreboard. */
final class Wave {
    static final long NEVER = Long.MAX_VALUE / 2;

    /** A resident work-group. */
    static final class Cohort {
        final List<Wave> waves = new ArrayList<>();
        int running;
        int atBarrier;
    }

    final Cohort group;
    final int scheduler;
    final WaveTrace trace;

    /** For each entry, the cycle from which it can be read, and the {@link Stall} and instruction that it waits for. */
    private final long[] valueReady;

    private final byte[] valueCause;
    private final int[] valueWriter;

    /** Its block's position in the trace, and that of the block's first record. */
    int step;

    int record;

    /** The next bundle, when that can issue, and what it waits for until then, with the instruction to blame. */
    int next;

    long ready;
    int cause;
    int culprit;

    Wave(Cohort group, int scheduler, WaveTrace trace, int entries) {
        this.group = group;
        this.scheduler = scheduler;
        this.trace = trace;
        valueReady = new long[entries];
        valueCause = new byte[entries];
        valueWriter = new int[entries];
    }

    void waitUntil(long cycle, Stall why, int instruction) {
        ready = cycle;
        cause = why.ordinal();
        culprit = instruction;
    }

    void write(Instruction instruction, long cycle, Stall why) {
        for (int value : instruction.writes) {
            valueReady[value] = cycle;
            valueCause[value] = (byte) why.ordinal();
            valueWriter[value] = instruction.id;
        }
    }

    void awaitOperands(Bundle bundle) {
        for (int value : bundle.waitsFor) {
            if (valueReady[value] > ready) {
                ready = valueReady[value];
                cause = valueCause[value];
                culprit = valueWriter[value];
            }
        }
    }
}
