package dev.dryrack.opencl.unit;

import dev.dryrack.opencl.ir.KernelCode;
import dev.dryrack.opencl.run.Interpreter;
import dev.dryrack.opencl.run.KernelLaunch;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/** How often each block runs, counted over work-groups that are run to their ends. */
public final class Census {
    private static final int MAX_SAMPLES = 64;

    /** No further work-group is sampled once they have cost this much. */
    private static final long ENOUGH_EFFORT = 20_000_000;

    static final double GOLDEN_RATIO = 0.618_033_988_749_895;

    /** For each block, the waves and the work-items that run it in a mean work-group. */
    private final double[] waves;

    private final double[] items;

    /** The waves of the work-group that runs the most. */
    private double[] heaviest;

    private int samples;

    /** @throws InvalidInputException if a work-group goes out of bounds or does not end */
    Census(KernelLaunch launch, Interpreter interpreter, int[] waveOf) {
        int blocks = launch.code().blocks().size();
        waves = new double[blocks];
        items = new double[blocks];
        heaviest = new double[blocks];
        long groups = launch.range().workGroups();
        long start = interpreter.effort();
        // The ends are where an index is most often out of bounds, but are too unlike the rest to count among them.
        for (long end : groups > MAX_SAMPLES ? List.of(0L, groups - 1) : List.of(groups - 1)) {
            count(launch.code(), interpreter, end, waveOf, groups <= MAX_SAMPLES);
        }
        long others = groups > MAX_SAMPLES ? MAX_SAMPLES : groups - 1;
        long least = Math.min(others, 4);
        for (int at = 0;
                at < others && interpreter.effort() - start < (at < least ? Interpreter.MAX_EFFORT : ENOUGH_EFFORT);
                at++) {
            count(
                    launch.code(),
                    interpreter,
                    groups > MAX_SAMPLES ? spread(at, groups) : at * stepThrough(others) % others,
                    waveOf,
                    true);
        }
        for (int block = 0; block < blocks; block++) {
            waves[block] = samples == 0 ? heaviest[block] : waves[block] / samples;
            items[block] = samples == 0
                    ? heaviest[block] * waveOf.length / (waveOf[waveOf.length - 1] + 1)
                    : items[block] / samples;
        }
    }

    /** Numbers that cover the range evenly however many are taken, and fall in step with no row of it. */
    private static long spread(int at, long count) {
        return (long) ((0.5 + at * GOLDEN_RATIO) % 1 * count);
    }

    /** A step that visits each of so many places once, and scatters its first few evenly. */
    static long stepThrough(long count) {
        long step = Math.max(1, Math.round(count * GOLDEN_RATIO));
        while (!BigInteger.valueOf(step).gcd(BigInteger.valueOf(count)).equals(BigInteger.ONE)) {
            step++;
        }
        return step;
    }

    private void count(KernelCode code, Interpreter interpreter, long group, int[] waveOf, boolean inMean) {
        double[] own = new double[waves.length];
        interpreter.run(group, (block, active, weight) -> {
            int count = 1;
            for (int at = 1; at < active.length; at++) {
                count += waveOf[active[at]] == waveOf[active[at - 1]] ? 0 : 1;
            }
            own[block.id] += count * weight;
            items[block.id] += inMean ? active.length * weight : 0;
            return true;
        });
        if (operations(code, own) > operations(code, heaviest)) {
            heaviest = own;
        }
        if (inMean) {
            samples++;
            Arrays.setAll(waves, block -> waves[block] + own[block]);
        }
    }

    private static double operations(KernelCode code, double[] runs) {
        return code.blocks().stream()
                .mapToDouble(block -> runs[block.id] * block.ops.size())
                .sum();
    }

    public double waves(int block) {
        return waves[block];
    }

    public double items(int block) {
        return items[block];
    }

    /** The waves that run a block on the compute unit which gets so many work-groups, the heaviest among them. */
    double wavesOnBusiest(int block, long groups) {
        return waves[block] * (groups - 1) + heaviest[block];
    }

    public int samples() {
        return Math.max(1, samples);
    }
}
