package dev.dryrack.opencl;

import dev.dryrack.kind.RealDevice;
import dev.dryrack.opencl.benchmark.KernelRecipe;
import dev.dryrack.opencl.unit.Occupancy;
import dev.dryrack.schema.Doc;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("How a kernel ran. A simulated point has the fields from occupancy on, and a measured one those before.")
public record KernelDetails(
        @Doc("The work-groups that the time is for.") long workGroups,

        @Doc("A benchmark's useful arithmetic for each byte that it reads.") @Nullable
        Double operationsPerByte,

        @Nullable String device,
        @Nullable String driver,

        @Doc("The work-groups of each run. The time is scaled from these.") @Nullable
        Long workGroupsRun,

        @Nullable List<Double> runsMicroseconds,
        @Nullable Double fastestMicroseconds,
        @Nullable Double slowestMicroseconds,

        @Doc("The runs' interquartile range over their median.") @Nullable
        Double spread,

        @Nullable Occupancy occupancy,

        @Doc("The share of the schedulers' cycles, by cause.") @Nullable
        Map<String, Double> stalls,

        @Doc("The share of the time that each unit, the banks and the DRAM were busy.") @Nullable
        Map<String, Double> busy,

        @Doc("The share of lines from each cache and from DRAM.") @Nullable
        Map<String, Double> linesServedBy,

        @Doc("Of the arithmetic, memory or local-memory peak, whichever is the tighter.") @Nullable
        Double shareOfPeak,

        @Nullable RooflinePlace roofline,

        @Doc("The source's lines, the costliest first.") @Nullable
        List<LineCost> lines,

        @Doc("For one work-item.") @Nullable Integer registers,
        @Nullable Integer spilledBytes,
        @Nullable Double instructionsPerTurn,

        @Doc("The share of the issued waves' lanes that did work.") @Nullable
        Double activeLanes,

        @Doc("The ways of the worst conflict in local memory.") @Nullable
        Integer bankConflict,

        @Nullable Long cycles,
        @Nullable Long simulatedCycles,

        @Doc("The work-groups that were run to count each block's runs.") @Nullable
        Integer sampledWorkGroups,

        @Doc("Of one load of the latency benchmark.") @Nullable
        Double latencyCycles) {

    @Doc("Where a kernel stands under the device's two roofs.")
    public record RooflinePlace(
            @Doc("On floating-point numbers, in all; a multiply-add is two.")
            double operations,

            @Doc("To and from DRAM, in all.") double dramBytes,
            @Doc("In Gop/s.") double throughput,
            @Doc("Of DRAM, in GB/s.") double bandwidth,

            @Doc("The arithmetic roof for this mix of types, in Gop/s.")
            double peakThroughput,

            @Doc("The memory roof, in GB/s.") double peakBandwidth) {}

    @Doc("What one line of the source costs. A wait is charged to what is waited for.")
    public record LineCost(
            @Doc("From 1.") int line,
            String text,
            @Doc("Of the kernel's time.") double share,
            @Doc("In microseconds.") double time,
            String reason,
            @Doc("What to try.") @Nullable String advice) {}

    /** @param times of the runs as they were measured, in their order */
    static KernelDetails measured(
            KernelRecipe whole, RealDevice device, long workGroupsRun, List<Double> times, double spread) {
        return new KernelDetails(
                whole.range().workGroups(),
                Figures.operationsPerByte(whole),
                device.name(),
                device.driver(),
                workGroupsRun,
                times,
                Collections.min(times),
                Collections.max(times),
                spread,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null);
    }
}
