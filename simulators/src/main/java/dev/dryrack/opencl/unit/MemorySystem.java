package dev.dryrack.opencl.unit;

import dev.dryrack.opencl.compiler.Instruction;
import dev.dryrack.opencl.compiler.CompiledKernel;
import dev.dryrack.opencl.hardware.Cache;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.Memory;
import dev.dryrack.opencl.kernel.Buffer;
import java.util.Arrays;
import java.util.List;

/**
 * The way from a compute unit's loads and stores to DRAM.
 *
 * <p>A wave's addresses are coalesced into lines. The caches' tags are simulated, with the cycle at which each
 * line arrives. Data that a kernel keeps coming back to would take millions of loads to warm the caches, so there a
 * line's level is drawn from its chance of still being cached: see {@link #hitRate}.
 */
final class MemorySystem {
    private static final double GOLDEN_RATIO = 0.618_033_988_749_895;

    /** Keeps buffers apart in the address space. */
    private static final int BUFFER_SHIFT = 48;

    private final Memory memory;
    private final List<Cache> caches;
    private final List<Buffer> buffers;
    private final int waveWidth;
    private final Dram dram;
    private final double[] cacheFree;
    private final Tags[] tags;
    private final double[] tableHitRates;
    private final double[] stackHitRates;

    /** Requests by the level that served them, DRAM last. */
    private final long[] served;

    private long requests;
    private long refetches;
    private double draw;
    private double refetchesDue;
    private double free;

    MemorySystem(Device device, CompiledKernel program, int residentWaves, int activeUnits) {
        memory = device.memory();
        caches = device.caches();
        buffers = program.kernel().buffers();
        waveWidth = device.waveWidth();
        dram = new Dram(device, activeUnits);
        cacheFree = new double[caches.size()];
        served = new long[caches.size() + 1];
        tags = new Tags[caches.size()];
        // Only the first cache is a compute unit's own; the others' streams crowd the rest.
        Arrays.setAll(
                tags,
                level -> new Tags(
                        caches.get(level).size().bytes() / memory.lineBytes() / (level == 0 ? 1 : activeUnits)));
        long table = program.kernel().bytesOf(Buffer.Role.TABLE)
                + (device.localMemory() == null ? program.kernel().bytesOf(Buffer.Role.LOCAL) : 0);
        long stack = (long) program.spilledBytes() * waveWidth * residentWaves;
        tableHitRates =
                caches.stream().mapToDouble(cache -> hitRate(cache, table)).toArray();
        stackHitRates =
                caches.stream().mapToDouble(cache -> hitRate(cache, stack)).toArray();
    }

    /**
     * Going round a buffer, a line is still cached if fewer other lines fall in its set than the set has ways. Addresses
     * are hashed to sets, so the number of those is Poisson distributed.
     */
    static double hitRate(Cache cache, long footprint) {
        double mean = (double) cache.ways() * footprint / cache.size().bytes();
        double term = StrictMath.exp(-mean);
        double sum = 0;
        for (int others = 0; others < cache.ways(); others++) {
            sum += term;
            term *= mean / (others + 1);
        }
        return sum;
    }

    /** Gives the cycle at which a load's last line arrives. */
    long access(Instruction instruction, Instruction.Access access, Wave wave, long now) {
        free = Math.max(free, (double) now);
        double end = 0;
        if (instruction.kind() == Instruction.Kind.CHASE) {
            end = fetch(tableHitRates);
        } else if (instruction.kind() == Instruction.Kind.SPILL) {
            for (int bytes = 0; bytes < access.bytes() * waveWidth; bytes += memory.lineBytes()) {
                end = Math.max(end, fetch(stackHitRates));
            }
        } else {
            end = coalesce(access, wave);
        }
        return (long) Math.ceil(end);
    }

    private double coalesce(Instruction.Access access, Wave wave) {
        Buffer buffer = access.buffer();
        long base = ((long) positionOf(buffer) << BUFFER_SHIFT) + access.offset();
        int items = access.index().perItem() == 0 ? 1 : wave.end - wave.first;
        int elementBytes = buffer.elementBytes();
        int lineBytes = memory.lineBytes();
        long coveredFrom = 0;
        long coveredTo = 0;
        double end = 0;
        for (int item = wave.first; item < wave.first + items; item++) {
            long address = base + access.index().at(item, wave.group.id, wave.trips[access.loop()]) * elementBytes;
            long from = address >= coveredFrom ? Math.max(address, coveredTo) : address;
            while (from < address + access.bytes()) {
                long line = from / lineBytes;
                end = Math.max(end, request(line, buffer.role()));
                coveredFrom = line * lineBytes;
                coveredTo = coveredFrom + lineBytes;
                from = coveredTo;
            }
        }
        return end;
    }

    private int positionOf(Buffer buffer) {
        int position = 0;
        while (!buffers.get(position).name().equals(buffer.name())) {
            position++;
        }
        return position;
    }

    private double request(long line, Buffer.Role role) {
        for (int level = 0; level < tags.length; level++) {
            double arrival = tags[level].arrivalOf(line);
            if (!Double.isNaN(arrival)) {
                return role == Buffer.Role.STREAM && arrival > free && notMerged()
                        ? dram.readAgain(leave())
                        : fill(line, level, Math.max(arrival, hit(level)));
            }
        }
        double arrival = switch (role) {
            case TABLE, LOCAL -> fetch(tableHitRates);
            case STREAM -> dram.read(leave());
            case OUTPUT -> dram.write(leave());
        };
        return fill(line, tags.length, arrival);
    }

    private double fill(long line, int levels, double arrival) {
        for (int level = 0; level < levels; level++) {
            tags[level].put(line, arrival);
        }
        return arrival;
    }

    private boolean notMerged() {
        refetchesDue += memory.refetch();
        if (refetchesDue < 1) {
            return false;
        }
        refetchesDue--;
        refetches++;
        return true;
    }

    /** A line of data that is used again and again. The draws are spread evenly, so few are needed. */
    private double fetch(double[] hitRates) {
        draw += GOLDEN_RATIO;
        draw -= draw >= 1 ? 1 : 0;
        for (int level = 0; level < hitRates.length; level++) {
            if (draw < hitRates[level]) {
                return hit(level);
            }
        }
        return dram.read(leave());
    }

    private double hit(int level) {
        served[level]++;
        return pass(level) + caches.get(level).latency();
    }

    /** When a request that missed every cache leaves for DRAM. Until it has, those behind it wait. */
    private double leave() {
        served[caches.size()]++;
        free = Math.max(free, dram.admits());
        return pass(caches.size() - 1);
    }

    /** Takes a line's time of each cache down to that level, and gives when the last of them starts on it. */
    private double pass(int deepest) {
        requests++;
        double start = free;
        for (int level = 0; level <= deepest; level++) {
            start = Math.max(start, cacheFree[level]);
            cacheFree[level] = start + memory.lineBytes() / caches.get(level).bytesPerCycle();
        }
        free = cacheFree[0];
        return start;
    }

    /** The first cycle at which it takes another instruction. */
    long free() {
        return (long) free;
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

    long[] served() {
        return served.clone();
    }
}
