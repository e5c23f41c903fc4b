package dev.dryrack.opencl.unit;

import dev.dryrack.kind.Context;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.opencl.compiler.CompiledKernel;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.Unit;
import dev.dryrack.opencl.kernel.Kernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a kernel does on a device. Shares are of the steady state, or of the whole run where that was simulated.
 *
 * @param cycles of the whole kernel, on the compute unit with the most work-groups
 * @param simulatedCycles how many of those were simulated
 * @param stalls the share of the schedulers' cycles that each cause took
 * @param busy the share of the time that each unit was busy
 * @param served the share of lines that each cache gave, with DRAM last
 * @param refetched the share of lines that were fetched from DRAM though already on their way
 * @param bankConflict how many times longer than its size needs the worst access to local memory took
 * @param activeLanes the share of the issued waves' lanes that did a work-item's work
 */
public record KernelProfile(
        double cycles,
        long simulatedCycles,
        Occupancy occupancy,
        Map<Stall, Double> stalls,
        Map<Unit, Double> busy,
        double dramBusy,
        double banksBusy,
        List<Double> served,
        double refetched,
        int bankConflict,
        double instructionsPerTurn,
        double activeLanes) {

    /** The turns and lines that are simulated to reach the steady state, and then as many again to measure it. */
    public static final long WORK = 200_000;

    /** Rounds of resident work-groups that are enough for either, where they take less work than that. */
    private static final int ROUNDS = 12;

    /** Cycles are counted in a long, which a few million lines of this many still fit. */
    private static final double MAX_CYCLES_A_LINE = 1e10;

    /** @throws InvalidInputException if the memory is so slow beside the clock that cycles could not be counted */
    public static void requireCountable(Device device) {
        double linesPerSecond = device.memory().bandwidth().bytesPerSecond() / device.memory().lineBytes();
        if (device.clock().hertz() * device.computeUnits() / linesPerSecond > MAX_CYCLES_A_LINE) {
            throw new InvalidInputException(
                    "/overrides/memory/bandwidth",
                    "is too low for a clock of " + device.clock() + ": one line would take over ten billion cycles");
        }
    }

    /** Simulates the busiest compute unit until its pace is steady, and scales that pace to the rest of its work. */
    public static KernelProfile of(Device device, CompiledKernel program, @Nullable Integer residentGroups, Context context) {
        Kernel kernel = program.kernel();
        long groups = (kernel.workGroups() + device.computeUnits() - 1) / device.computeUnits();
        Occupancy occupancy = Occupancy.of(device, program, groups, residentGroups);
        int size = kernel.workGroupSize();
        long turnsPerGroup = IntStream.range(0, device.wavesOf(size))
                .mapToLong(wave -> program.turnsOf(device.firstItemOf(wave, size), device.firstItemOf(wave + 1, size)))
                .sum();
        long round = turnsPerGroup * occupancy.groups();
        double total = (double) turnsPerGroup * groups;

        int activeUnits = (int) Math.min(device.computeUnits(), kernel.workGroups());
        ComputeUnit unit = new ComputeUnit(device, program, occupancy, groups, activeUnits, context);
        Counters from = unit.counters();
        unit.run(Math.max(ROUNDS * round, WORK / 20), WORK / 2);
        Counters warm = unit.counters();
        double affordable = (double) WORK * warm.turns() / unit.work();
        if (total <= warm.turns() + 2 * affordable) {
            unit.run(Long.MAX_VALUE, 4 * WORK);
        } else {
            // Whole rounds where they fit, so that the window holds each phase of the kernel equally often.
            long rounds = Math.min((long) (affordable / round), Math.max(ROUNDS, WORK / 10 / round));
            unit.run(warm.turns() + (rounds > 0 ? rounds * round : (long) affordable), 4 * WORK);
        }
        Counters to = unit.counters();
        from = unit.finished() ? from : warm;

        double elapsed = Math.max(1, to.cycle() - from.cycle());
        double turns = (double) (to.turns() - from.turns());
        double lines = Math.max(1, sum(to.served()) - sum(from.served()));
        double accounted = Math.max(1, sum(to.stalls()) - sum(from.stalls()));
        Map<Stall, Double> stalls = new EnumMap<>(Stall.class);
        for (Stall stall : Stall.values()) {
            stalls.put(stall, Math.max(0, to.stalls()[stall.ordinal()] - from.stalls()[stall.ordinal()]) / accounted);
        }
        Map<Unit, Double> busy = new EnumMap<>(Unit.class);
        for (Unit kind : Unit.values()) {
            double cycles = to.unitCycles()[kind.ordinal()] - from.unitCycles()[kind.ordinal()];
            busy.put(kind, Math.min(1, cycles / elapsed / device.issue().schedulers()));
        }
        List<Double> served = new ArrayList<>();
        for (int level = 0; level < to.served().length; level++) {
            served.add((to.served()[level] - from.served()[level]) / lines);
        }
        // Every path through a branch is as long as the others, so one work-item stands for all.
        double ownTurns = (double) program.turnsOf(0, 1);
        return new KernelProfile(
                to.cycle() + (total - to.turns()) * elapsed / turns,
                to.cycle(),
                occupancy,
                stalls,
                busy,
                Math.min(1, (to.dramCycles() - from.dramCycles()) / elapsed),
                Math.min(1, (to.bankCycles() - from.bankCycles()) / elapsed),
                served,
                (to.refetches() - from.refetches()) / lines,
                unit.worstConflict(),
                (to.instructions() - from.instructions()) / turns,
                ownTurns * size / ((double) turnsPerGroup * device.waveWidth()));
    }

    private static double sum(long[] counts) {
        return (double) Arrays.stream(counts).sum();
    }
}
