package dev.dryrack.opencl.unit;

import dev.dryrack.opencl.compiler.Bundle;
import dev.dryrack.opencl.compiler.CompiledKernel;
import dev.dryrack.opencl.hardware.Device;
import java.util.ArrayList;
import java.util.List;

/** A resident wave: where it is in the program, and its scoreboard. */
final class Wave {
    static final long NEVER = Long.MAX_VALUE / 2;

    /** A resident work-group. */
    static final class Group {
        final long id;
        final List<Wave> waves = new ArrayList<>();
        int running;
        int atBarrier;

        Group(long id) {
            this.id = id;
        }
    }

    final Group group;
    final int scheduler;

    /** The trip that each open loop is on, by depth. */
    final int[] trips = new int[CompiledKernel.MAX_DEPTH + 1];

    /** For each value, the cycle from which it can be read, and the {@link Stall} of waiting for that. */
    final long[] valueReady;

    final byte[] valueCause;

    /** Its number in the work-group, and its work-items, from {@code first} up to {@code end}. */
    int number;

    int first;
    int end;

    /** The next bundle, when its operands are ready, and what it waits for until then. */
    int next;

    long ready;
    int cause;

    Wave(Group group, int scheduler, int values) {
        this.group = group;
        this.scheduler = scheduler;
        valueReady = new long[values];
        valueCause = new byte[values];
    }

    void begin(int wave, Device device, int workGroupSize) {
        number = wave;
        first = device.firstItemOf(wave, workGroupSize);
        end = device.firstItemOf(wave + 1, workGroupSize);
        next = 0;
    }

    void waitUntil(long cycle, Stall why) {
        ready = cycle;
        cause = why.ordinal();
    }

    void write(int[] values, long cycle, Stall why) {
        for (int value : values) {
            valueReady[value] = cycle;
            valueCause[value] = (byte) why.ordinal();
        }
    }

    void awaitOperands(Bundle bundle) {
        for (int value : bundle.waitsFor) {
            if (valueReady[value] > ready) {
                ready = valueReady[value];
                cause = valueCause[value];
            }
        }
    }
}
