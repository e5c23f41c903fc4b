package dev.dryrack.opencl.unit;

import java.util.Arrays;

/** The lines that a compute unit has lately brought into one cache, and when each arrives. */
final class Tags {
    private static final int MAX_LINES = 1 << 13;

    private final long[] lines;
    private final double[] arrivals;

    Tags(long capacity) {
        lines = new long[(int) Math.max(1, Math.min(MAX_LINES, capacity))];
        arrivals = new double[lines.length];
        Arrays.fill(lines, -1);
    }

    /** When the line arrives or arrived, or NaN if the cache does not have it. */
    double arrivalOf(long line) {
        int slot = slotOf(line);
        return lines[slot] == line ? arrivals[slot] : Double.NaN;
    }

    void put(long line, double arrival) {
        int slot = slotOf(line);
        lines[slot] = line;
        arrivals[slot] = arrival;
    }

    /** Fibonacci hashing, which spreads strided lines evenly. */
    private int slotOf(long line) {
        return (int) ((((line * 0x9e37_79b9_7f4a_7c15L) >>> 32) * lines.length) >>> 32);
    }
}
