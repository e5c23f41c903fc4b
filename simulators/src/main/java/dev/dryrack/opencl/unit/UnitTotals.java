package dev.dryrack.opencl.unit;

/**
 * A compute unit's running totals.
 *
 * @param issued how often each instruction issued
 * @param stalls schedulers' cycles, by the instruction to blame and then by {@link Stall}
 * @param idle the cycles of schedulers that had no wave left
 * @param dramLines by instruction
 * @param held the cycles that each {@link SharedResource} was held, by instruction
 * @param unitCycles the cycles that each {@link Unit} was busy, summed over schedulers
 * @param served lines, by the cache that gave them, with DRAM last
 */
@SuppressWarnings("ArrayRecordComponent") // Snapshots, which are never changed or compared.
record UnitTotals(
        long cycle,
        long turns,
        long[] issued,
        double[] stalls,
        long idle,
        long[] dramLines,
        double[] unitCycles,
        double[][] held,
        long[] served,
        long refetches) {
    static final int CAUSES = Stall.values().length;
}
