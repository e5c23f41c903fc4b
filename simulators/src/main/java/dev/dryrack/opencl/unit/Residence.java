package dev.dryrack.opencl.unit;

import dev.dryrack.opencl.hardware.Cache;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.ControlNode;
import dev.dryrack.opencl.ir.MemoryRegion;
import dev.dryrack.opencl.ir.Op;
import dev.dryrack.opencl.run.KernelLaunch;
import dev.dryrack.opencl.run.NdRange;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.LongPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The chance that a cache has a line which the simulated compute unit has not lately brought in itself. The rest of the
 * device is not simulated, and warming a cache would take millions of loads, so it is worked out for each buffer.
 *
 * <p>A line may be left from an earlier pass or an earlier launch, if what is gone through fits: see {@link #hitRate}.
 * Or another compute unit has lately fetched it. That follows from how many lines a work-group shares with its neighbour
 * in each dimension. In a matrix product, a work-group shares all its lines of A with the next along a row, so of 100
 * that run at once in a row, one fetches them from DRAM.
 */
final class Residence {
    /** A buffer is gone through again if this many times its size is asked for. */
    private static final double AGAIN = 2;

    /** The work-groups that are traced to find the addresses of a row. */
    private static final int PROBES = 4;

    /** By region, and then by level: the chance of a hit at that level or before. */
    final double[][] chances;

    /** By region: how many compute units' atomics queue at each line. */
    final double[] contenders;

    /** By region: whether its lines are wanted by one work-group, once. */
    final boolean[] streamed;

    private final Device device;
    private final KernelLaunch launch;

    /** What is learnt of one buffer. Sizes are in bytes. */
    private static final class Use {
        double size;
        double perGroup;
        long lines;

        /** The share of the lines of the work-groups running at once that are different. */
        double distinct = 1;
    }

    Residence(Device device, KernelLaunch launch, Tracer tracer, Census census, Occupancy occupancy, int activeUnits) {
        this.device = device;
        this.launch = launch;
        List<MemoryRegion> regions = launch.code().regions();
        Use[] uses = survey(tracer, census, (long) occupancy.groups() * activeUnits);
        double groups = (double) launch.range().workGroups();
        ToDoubleFunction<Double> reusedBy = count -> Arrays.stream(uses)
                .filter(use -> again(use, count))
                .mapToDouble(use -> use.size)
                .sum();
        double touched = Arrays.stream(uses)
                .mapToDouble(use -> Math.min(use.size, use.perGroup * groups))
                .sum();
        chances = new double[uses.length][device.caches().size()];
        contenders = new double[uses.length];
        streamed = new boolean[uses.length];
        for (MemoryRegion region : regions) {
            Use use = uses[region.id()];
            double sharers = Math.min(activeUnits, 1 / use.distinct);
            contenders[region.id()] = Math.max(1, sharers / Math.max(1, use.lines));
            streamed[region.id()] = !again(use, groups);
            for (int level = 0; level < device.caches().size(); level++) {
                Cache cache = device.caches().get(level);
                double chance;
                if (region.space() == AddressSpace.LOCAL) {
                    chance = hitRate(cache, (double) launch.bytesIn(AddressSpace.LOCAL) * occupancy.groups());
                } else if (device.shares(level)) {
                    chance = 1
                            - (1 - hitRate(cache, again(use, groups) ? reusedBy.applyAsDouble(groups) : touched))
                                    / sharers;
                } else {
                    boolean kept =
                            again(use, groups / activeUnits) || launch.range().workGroups() == 1;
                    chance = kept
                            ? hitRate(
                                    cache,
                                    Math.max(Math.min(use.size, touched), reusedBy.applyAsDouble(groups / activeUnits)))
                            : 0;
                }
                chances[region.id()][level] = chance;
            }
        }
    }

    private static boolean again(Use use, double groups) {
        return use.perGroup * groups >= AGAIN * use.size;
    }

    /**
     * Going round a buffer, a line is still cached if fewer other lines fall in its set than the set has ways. Addresses
     * are hashed to sets, so the number of those is Poisson distributed.
     */
    static double hitRate(Cache cache, double footprint) {
        double mean = cache.ways() * footprint / cache.size().bytes();
        double term = StrictMath.exp(-mean);
        double sum = 0;
        for (int others = 0; others < cache.ways() && term > 0; others++) {
            sum += term;
            term *= mean / (others + 1);
        }
        return sum;
    }

    /** Traces a work-group in the middle of the range, and its neighbours. */
    private Use[] survey(Tracer tracer, Census census, long runningAtOnce) {
        NdRange range = launch.range();
        Use[] uses = new Use[launch.code().regions().size() + 1];
        Arrays.setAll(uses, unused -> new Use());
        long middle = IntStream.range(0, range.dimensions())
                .mapToLong(at -> (range.groups(at) - 1) / 2 * range.groupStride(at))
                .sum();
        long[] requests = linesOf(tracer.trace(middle));
        long[] own = distinct(requests);
        long[] requested = byRegion(requests, line -> true, uses.length);
        long[] different = byRegion(own, line -> true, uses.length);
        List<AccessPattern> patterns = tracer.patterns();
        for (ControlNode.Basic block : launch.code().blocks()) {
            for (Op op : block.ops) {
                AccessPattern pattern = patterns.get(op.id);
                double fresh = (double) different[pattern.region] / Math.max(1, requested[pattern.region]);
                uses[pattern.region].perGroup += census.waves(block.id)
                        * pattern.linesPerWave()
                        * fresh
                        * device.memory().lineBytes();
            }
        }
        for (MemoryRegion region : launch.code().regions()) {
            uses[region.id()].size = region.space() == AddressSpace.LOCAL ? 0 : (double) launch.bytesOf(region);
            uses[region.id()].lines = different[region.id()];
        }
        // Lines outlive their work-groups, for as long as others take to fill about half of the last cache.
        double perGroup = Arrays.stream(uses).mapToDouble(use -> use.perGroup).sum();
        double remembered =
                device.caches().get(device.caches().size() - 1).size().bytes() / 2.0 / Math.max(1, perGroup);
        compare(uses, tracer, middle, own, (long)
                Math.min((double) range.workGroups(), Math.max((double) runningAtOnce, remembered)));
        return uses;
    }

    /** Finds how many of the lines of so many consecutive work-groups are different. */
    private void compare(Use[] uses, Tracer tracer, long middle, long[] own, long window) {
        NdRange range = launch.range();
        for (int dimension = 0; dimension < range.dimensions(); dimension++) {
            double along = Math.min((double) range.groups(dimension), (double) window / range.groupStride(dimension));
            if (along > 1) {
                long[] next = linesOf(tracer.trace(middle + range.groupStride(dimension)));
                long[] shared = byRegion(own, line -> Arrays.binarySearch(next, line) >= 0, uses.length);
                for (int id = 1; id < uses.length; id++) {
                    uses[id].distinct *= 1 - (along - 1) / along * shared[id] / Math.max(1, uses[id].lines);
                }
            }
            if (dimension == 0) {
                bound(uses, tracer, middle, own, Math.min(window, range.groups(0) / 2));
            }
        }
    }

    /**
     * Sharers in a row need not be neighbours, as in a stencil whose range has one dimension. But so many work-groups
     * have no more lines than lie between their addresses.
     */
    private void bound(Use[] uses, Tracer tracer, long middle, long[] own, long count) {
        if (count < PROBES) {
            return;
        }
        long[] lines = LongStream.concat(
                        Arrays.stream(own),
                        LongStream.range(0, PROBES)
                                .map(probe -> middle + (long) ((1 - probe * Census.GOLDEN_RATIO % 1) * (count - 1)))
                                .flatMap(group -> Arrays.stream(linesOf(tracer.trace(group)))))
                .toArray();
        for (int id = 1; id < uses.length; id++) {
            int region = id;
            LongSummaryStatistics span = Arrays.stream(lines)
                    .filter(line -> regionOf(line) == region)
                    .summaryStatistics();
            if (span.getCount() > PROBES * uses[id].lines && uses[id].lines > 0) {
                uses[id].distinct =
                        Math.min(uses[id].distinct, (span.getMax() - span.getMin() + 1.0) / count / uses[id].lines);
            }
        }
    }

    private int regionOf(long line) {
        return MemoryRegion.idOf((line + 1) * device.memory().lineBytes() - 1);
    }

    /** In ascending order, as often as each is asked for. */
    private static long[] linesOf(WaveTrace[] waves) {
        return Arrays.stream(waves)
                .flatMapToLong(wave -> Arrays.stream(wave.entries, 0, wave.entryCount))
                .map(WaveTrace::lineOf)
                .sorted()
                .toArray();
    }

    private static long[] distinct(long[] sorted) {
        return IntStream.range(0, sorted.length)
                .filter(at -> at == 0 || sorted[at] != sorted[at - 1])
                .mapToLong(at -> sorted[at])
                .toArray();
    }

    private long[] byRegion(long[] lines, LongPredicate which, int regions) {
        long[] counts = new long[regions];
        Arrays.stream(lines).filter(which).forEach(line -> counts[regionOf(line)]++);
        return counts;
    }
}
