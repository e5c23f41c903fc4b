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

    /** Out of order: when each of the latest instructions completes, oldest next, with its cause and its id. */
    private final long[] completions;

    private final byte[] completionCauses;
    private final int[] completers;
    private int oldest;

    Wave(Cohort group, int scheduler, WaveTrace trace, int entries, int window) {
        completions = new long[window];
        completionCauses = new byte[window];
        completers = new int[window];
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

    /** Out of order, an instruction issues without its operands, and ends as much later as it has to wait for them. */
    void write(Instruction instruction, long now, long end, Stall why) {
        long cycle = end;
        if (completions.length > 0) {
            for (int value : instruction.reads) {
                cycle = Math.max(cycle, valueReady[value] + end - now);
            }
            completions[oldest] = instruction.kind == Instruction.Kind.STORE ? now : cycle;
            completionCauses[oldest] = (byte) why.ordinal();
            completers[oldest] = instruction.id;
            oldest = (oldest + 1) % completions.length;
        }
        for (int value : instruction.writes) {
            valueReady[value] = cycle;
            valueCause[value] = (byte) why.ordinal();
            valueWriter[value] = instruction.id;
        }
    }

    /** Out of order, it waits only for room in the window. */
    void awaitOperands(Bundle bundle) {
        if (completions.length > 0) {
            for (int slot = 0; slot < bundle.instructions.length; slot++) {
                int at = (oldest + slot) % completions.length;
                if (completions[at] > ready) {
                    ready = completions[at];
                    cause = completionCauses[at];
                    culprit = completers[at];
                }
            }
            return;
        }
        for (int value : bundle.waitsFor) {
            if (valueReady[value] > ready) {
                ready = valueReady[value];
                cause = valueCause[value];
                culprit = valueWriter[value];
            }
        }
    }
}
