package dev.dryrack.opencl.unit;

/**
 * A compute unit's running totals.
 *
 * @param turns the bundles issued
 * @param stalls schedulers' cycles, by {@link Stall}
 * @param unitCycles the cycles that each {@link Unit} was busy, summed over schedulers
 * @param served lines, by the cache that gave them, with DRAM last
 */
@SuppressWarnings("ArrayRecordComponent") // Snapshots, which are never changed or compared.
record Counters(
        long cycle,
        long turns,
        long instructions,
        long[] stalls,
        double[] unitCycles,
        double dramCycles,
        long bankCycles,
        long[] served,
        long refetches) {}
