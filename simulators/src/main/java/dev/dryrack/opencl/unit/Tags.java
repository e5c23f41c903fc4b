package dev.dryrack.opencl.unit;

/** The lines that a compute unit has lately used in one cache, and when each arrives. The least recently used goes. */
final class Tags {
    private static final int MAX_LINES = 1 << 13;
    private static final int WAYS = 8;

    private final int sets;
    private final long[] lines;
    private final long[] lastUsed;
    private long clock;

    /** By the slot that {@link #find} or {@link #put} gives. */
    final double[] arrivals;

    final boolean[] dirty;

    Tags(long capacity) {
        sets = (int) Math.max(1, Math.min(MAX_LINES, capacity) / WAYS);
        lines = new long[sets * WAYS];
        lastUsed = new long[lines.length];
        arrivals = new double[lines.length];
        dirty = new boolean[lines.length];
    }

    /** The line's slot, or -1. */
    int find(long line) {
        int first = setOf(line);
        for (int slot = first; slot < first + WAYS; slot++) {
            if (lines[slot] == line) {
                lastUsed[slot] = ++clock;
                return slot;
            }
        }
        return -1;
    }

    /** Brings in a line that it does not have. */
    int put(long line, double arrival) {
        int first = setOf(line);
        int oldest = first;
        for (int slot = first + 1; slot < first + WAYS; slot++) {
            oldest = lastUsed[slot] < lastUsed[oldest] ? slot : oldest;
        }
        lines[oldest] = line;
        lastUsed[oldest] = ++clock;
        arrivals[oldest] = arrival;
        dirty[oldest] = false;
        return oldest;
    }

    /** Fibonacci hashing, which spreads strided lines evenly. */
    private int setOf(long line) {
        return WAYS * (int) ((((line * 0x9e37_79b9_7f4a_7c15L) >>> 32) * sets) >>> 32);
    }
}
