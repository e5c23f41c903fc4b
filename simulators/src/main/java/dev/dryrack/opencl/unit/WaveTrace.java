package dev.dryrack.opencl.unit;

import java.util.Arrays;

/**
 * What one wave did: the blocks that it ran, and a record for each of their accesses to memory. A record of global
 * memory has an entry for each line, and one of local or constant memory has one entry, with no line.
 */
final class WaveTrace {
    /** The low bits of an entry say how long it takes: a line's sectors, an atomic's turns, or the banks' passes. */
    private static final int COST_BITS = 9;

    int[] blocks = new int[8];
    int blockCount;

    /** Where each record's entries start, and after the last, where it ends. */
    int[] starts = new int[8];

    int recordCount;
    long[] entries = new long[16];
    int entryCount;

    static long entry(long line, int cost) {
        return line << COST_BITS | Math.min(cost, (1 << COST_BITS) - 1);
    }

    static long lineOf(long entry) {
        return entry >>> COST_BITS;
    }

    static int costOf(long entry) {
        return (int) entry & ((1 << COST_BITS) - 1);
    }

    void addBlock(int block) {
        blocks = blockCount < blocks.length ? blocks : Arrays.copyOf(blocks, 2 * blockCount);
        blocks[blockCount++] = block;
    }

    void addEntry(long entry) {
        entries = entryCount < entries.length ? entries : Arrays.copyOf(entries, 2 * entryCount);
        entries[entryCount++] = entry;
    }

    void endRecord() {
        starts = recordCount + 1 < starts.length ? starts : Arrays.copyOf(starts, 2 * starts.length);
        starts[++recordCount] = entryCount;
    }

    /** Takes over what another wave has done so far. */
    void absorb(WaveTrace other) {
        for (int at = 0; at < other.blockCount; at++) {
            addBlock(other.blocks[at]);
        }
        for (int record = 0; record < other.recordCount; record++) {
            for (int at = other.starts[record]; at < other.starts[record + 1]; at++) {
                addEntry(other.entries[at]);
            }
            endRecord();
        }
        other.blockCount = 0;
        other.recordCount = 0;
        other.entryCount = 0;
    }
}
