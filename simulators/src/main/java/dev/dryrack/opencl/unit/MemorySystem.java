package dev.dryrack.opencl.unit;

import dev.dryrack.opencl.compiler.Instruction;
import dev.dryrack.opencl.hardware.Cache;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.Memory;
import dev.dryrack.opencl.ir.MemoryRegion;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The way from a compute unit's loads and stores to DRAM. The caches' tags are simulated for the unit's own lines, with
 * the cycle at which each arrives. For any other line, its level is drawn from the chances that {@link Residence} gives.
 */
final class MemorySystem {
    /** The cycles that a cache takes over one atomic on an address: a read and a write. */
    private static final int ATOMIC_CYCLES = 2;

    private final Memory memory;
    private final Cache[] caches;
    private final int waveWidth;
    private final Residence residence;
    private final Dram dram;
    private final double[] cacheFree;
    private final Tags[] tags;
    private final double[] stackHitRates;

    /** Where stores and atomics go: a GPU writes through its own caches to the first that is shared. */
    private final int writeLevel;

    /** The least that a load holds a compute unit's own first cache: a word goes to each lane, even if all share it. */
    private final double deliveryCycles;

    /** By the lines in a wave's instruction, the chance that one which is still on its way is lost before its next use. */
    private final double[] refetchChances;

    /** Requests by the level that served them, DRAM last. */
    private final long[] served;

    private long requests;
    private long refetches;
    private double draw;
    private double refetchesDue;
    private double free;
    private double portCycles;

    /** The bytes of the line being asked for that pass the first cache. */
    private int bytes;

    MemorySystem(Device device, Residence residence, long stackBytes, int residentWaves, int activeUnits) {
        this.residence = residence;
        memory = device.memory();
        caches = device.caches().toArray(Cache[]::new);
        waveWidth = device.waveWidth();
        dram = new Dram(device, activeUnits);
        cacheFree = new double[caches.length];
        served = new long[caches.length + 1];
        tags = new Tags[caches.length];
        IntUnaryOperator users = level -> device.shares(level) ? activeUnits : 1;
        Arrays.setAll(
                tags, level -> new Tags(caches[level].size().bytes() / memory.lineBytes() / users.applyAsInt(level)));
        writeLevel = device.workGroups().oneThread()
                ? 0
                : IntStream.range(0, caches.length)
                        .filter(device::shares)
                        .findFirst()
                        .orElse(0);
        deliveryCycles = device.shares(0) ? 0 : waveWidth * Integer.BYTES / caches[0].bytesPerCycle();
        stackHitRates = new double[caches.length];
        Arrays.setAll(
                stackHitRates,
                level -> Residence.hitRate(
                        caches[level], (double) stackBytes * waveWidth * residentWaves * users.applyAsInt(level)));
        // Before a wave comes back to its lines, every other wave has brought in as many.
        refetchChances = new double[waveWidth + 1];
        Arrays.setAll(
                refetchChances,
                lines -> memory.refetch() != null
                        ? memory.refetch()
                        : IntStream.range(0, caches.length)
                                .mapToDouble(level -> 1
                                        - Residence.hitRate(
                                                caches[level],
                                                (double) lines
                                                        * memory.lineBytes()
                                                        * residentWaves
                                                        * users.applyAsInt(level)))
                                .reduce(1, (a, b) -> a * b));
    }

    /** Moves one register of a wave to or from its stack, and gives the cycle at which that ends. */
    long spill(long now) {
        free = Math.max(free, (double) now);
        bytes = Math.min(memory.lineBytes(), Integer.BYTES * waveWidth);
        double end = 0;
        for (int moved = 0; moved < Integer.BYTES * waveWidth; moved += memory.lineBytes()) {
            end = Math.max(end, fetch(stackHitRates, 0, false));
        }
        return (long) Math.ceil(end);
    }

    /** Gives the cycle at which the last of a record's lines arrives. */
    long access(Instruction.Kind kind, long[] entries, int from, int to, long now) {
        free = Math.max(free, (double) now);
        double end = 0;
        double delivered = portCycles + deliveryCycles;
        for (int at = from; at < to; at++) {
            long line = WaveTrace.lineOf(entries[at]);
            int cost = WaveTrace.costOf(entries[at]);
            int region = MemoryRegion.idOf((line + 1) * memory.lineBytes() - 1);
            bytes = kind == Instruction.Kind.ATOMIC ? memory.sector() : cost * memory.sector();
            end = Math.max(end, kind == Instruction.Kind.LOAD ? load(line, region, to - from) : store(line, region));
            if (kind == Instruction.Kind.ATOMIC) {
                hold(cost * ATOMIC_CYCLES * residence.contenders[region]);
                end = Math.max(end, free);
            }
            prefetch(line, region, kind);
        }
        hold(Math.max(0, delivered - portCycles));
        return (long) Math.ceil(end);
    }

    private void hold(double cycles) {
        free += cycles;
        portCycles += cycles;
    }

    /** How long the first cache has been busy in all. */
    double portCycles() {
        return portCycles;
    }

    private double load(long line, int region, int lines) {
        for (int level = 0; level < tags.length; level++) {
            int slot = tags[level].find(line);
            if (slot >= 0) {
                double arrival = tags[level].arrivals[slot];
                return residence.streamed[region] && arrival > free && lost(lines)
                        ? dram.readAgain(leave())
                        : fill(line, level, Math.max(arrival, hit(level)));
            }
        }
        return fill(line, tags.length, fetch(residence.chances[region], 0, false));
    }

    /** The first store to a line costs its way to DRAM, unless it stays in a cache. Later ones merge with it. */
    private double store(long line, int region) {
        Tags level = tags[writeLevel];
        int slot = level.find(line);
        if (slot >= 0 && level.dirty[slot]) {
            return hit(writeLevel);
        }
        double end = fetch(residence.chances[region], writeLevel, true);
        level.dirty[slot >= 0 ? slot : level.put(line, free)] = true;
        return end;
    }

    /** A stream prefetcher, which follows a line whose neighbour before it has been used. */
    private void prefetch(long line, int region, Instruction.Kind kind) {
        long ahead = line + memory.prefetchLines();
        if (ahead > line && kind == Instruction.Kind.LOAD && tags[0].find(ahead) < 0 && tags[0].find(line - 1) >= 0) {
            load(ahead, region, 0);
        }
    }

    private double fill(long line, int levels, double arrival) {
        for (int level = 0; level < levels; level++) {
            tags[level].put(line, arrival);
        }
        return arrival;
    }

    private boolean lost(int lines) {
        refetchesDue += refetchChances[Math.min(lines, waveWidth)];
        if (refetchesDue < 1) {
            return false;
        }
        refetchesDue--;
        refetches++;
        return true;
    }

    /** The draws are spread evenly, so few are needed. */
    private double fetch(double[] chances, int nearest, boolean write) {
        draw += Census.GOLDEN_RATIO;
        draw -= draw >= 1 ? 1 : 0;
        for (int level = nearest; level < chances.length; level++) {
            if (draw < chances[level]) {
                return hit(level);
            }
        }
        return write ? dram.write(leave()) : dram.read(leave());
    }

    private double hit(int level) {
        served[level]++;
        return pass(level) + caches[level].latency();
    }

    /** When a request that missed every cache leaves for DRAM. Until it has, those behind it wait. */
    private double leave() {
        served[caches.length]++;
        free = Math.max(free, dram.admits());
        return pass(caches.length - 1);
    }

    /** Takes a line's time of each cache down to that level, and gives when the last of them starts on it. */
    private double pass(int deepest) {
        requests++;
        portCycles += bytes / caches[0].bytesPerCycle();
        double start = free;
        for (int level = 0; level <= deepest; level++) {
            start = Math.max(start, cacheFree[level]);
            cacheFree[level] = start + (level == 0 ? bytes : memory.lineBytes()) / caches[level].bytesPerCycle();
        }
        free = cacheFree[0];
        return start;
    }

    /** The first cycle at which it takes another instruction. */
    long free() {
        return (long) free;
    }

    /** When all that was asked of it has been moved. */
    long drained() {
        return (long) Math.max(Arrays.stream(cacheFree).max().orElse(0), Math.max(free, dram.free()));
    }

    Dram dram() {
        return dram;
    }

    long requests() {
        return requests;
    }

    long refetches() {
        return refetches;
    }

    long dramLines() {
        return served[caches.length];
    }

    long[] served() {
        return served.clone();
    }
}
