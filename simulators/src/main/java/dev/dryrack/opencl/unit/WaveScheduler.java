package dev.dryrack.opencl.unit;

import dev.dryrack.opencl.compiler.Bundle;
import dev.dryrack.opencl.hardware.Unit;

/** One scheduler's waves, oldest first, with its share of the pipelines and the account of its cycles. */
final class WaveScheduler {
    final Wave[] waves;

    /** When each unit takes its next instruction. A wide one is busy for only a fraction of a cycle. */
    final double[] unitFree = new double[Unit.values().length];

    /** The instruction that last took each unit. */
    final int[] lastUser = new int[Unit.values().length];

    int count;
    long nextTurn;

    /** The cycle up to which its time has been put down to a cause. */
    long accounted;

    WaveScheduler(int capacity) {
        waves = new Wave[capacity];
    }

    void add(Wave wave) {
        waves[count++] = wave;
    }

    void remove(int position) {
        System.arraycopy(waves, position + 1, waves, position, --count - position);
    }

    long unitsFree(Bundle bundle) {
        double free = 0;
        for (int unit : bundle.units) {
            free = unitFree[unit] > free ? unitFree[unit] : free;
        }
        return (long) free;
    }
}
