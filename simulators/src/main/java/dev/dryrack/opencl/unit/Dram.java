package dev.dryrack.opencl.unit;

import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.Memory;

/** A compute unit's share of the DRAM: lines are served in order, and only so many requests may be on their way. */
final class Dram {
    /** The cycles over which the load is averaged. */
    private static final double LOAD_WINDOW = 4000;

    private final Memory memory;

    /** A line's cycles at the data sheet's rate, which a line in an open row reaches. */
    private final double openRowCycles;

    /** When each of the latest requests ends, oldest next. */
    private final double[] inFlight;

    private int oldest;
    private double free;
    private double busyCycles;
    private double load;
    private double loadAt;
    private long reads;
    private long writes;

    Dram(Device device, int activeUnits) {
        memory = device.memory();
        double bytesPerCycle =
                memory.bandwidth().bytesPerSecond() / device.clock().hertz() / activeUnits;
        openRowCycles = memory.lineBytes() / bytesPerCycle;
        inFlight = new double[memory.requestsInFlight()];
    }

    /** The first cycle at which another request may leave. */
    double admits() {
        return inFlight[oldest];
    }

    double read(double now) {
        reads++;
        return track(serve(now, lineCycles()));
    }

    double readAgain(double now) {
        return track(serve(now, openRowCycles));
    }

    double write(double now) {
        writes++;
        // The bus turns round for a lone write. The more there are to a read, the more of them share a turn.
        double alone = Math.max(0, 1 - (double) writes / Math.max(1, reads));
        double end = serve(now, lineCycles() * (1 + (memory.writeCost() - 1) * alone));
        return memory.streamingStores() ? end : track(end);
    }

    /** Reads and writes interrupt each other most where there are as many of each. */
    private double lineCycles() {
        double written = (double) writes / (reads + writes);
        return openRowCycles / memory.efficiency() * (1 + memory.turnaround() * 4 * written * (1 - written));
    }

    private double serve(double now, double cycles) {
        double start = Math.max(now, free);
        free = start + cycles;
        busyCycles += cycles;
        load = load / (1 + (start - loadAt) / LOAD_WINDOW) + cycles / LOAD_WINDOW;
        loadAt = start;
        // Contention and this unit's own queue are the same wait seen twice, so the longer of them counts.
        return Math.max(start, now + memory.contention() * Math.min(1, load)) + memory.latency();
    }

    /** Holds one of the requests in flight until then. */
    private double track(double end) {
        inFlight[oldest] = end;
        oldest = oldest + 1 == inFlight.length ? 0 : oldest + 1;
        return end;
    }

    /** When all that was asked of it has been moved. */
    double free() {
        return free;
    }

    double busyCycles() {
        return busyCycles;
    }
}
