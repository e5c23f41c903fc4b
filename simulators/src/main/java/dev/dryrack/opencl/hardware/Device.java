package dev.dryrack.opencl.hardware;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.machine.MachineType;
import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import dev.dryrack.units.Frequency;
import dev.dryrack.units.Time;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

@Doc("An OpenCL device: equal compute units that share one memory. Latencies are in cycles of the clock.")
public record Device(
        @Doc("SMs, CUs or cores.") @Range(min = 1, max = 65_536)
        int computeUnits,

        @Doc("As sustained under load, which may be below the boost clock.")
        Frequency clock,

        @Doc("The work-items that run in lock step: a warp, a wavefront, or what the compiler packs into a vector.")
        @Range(min = 1, max = 128)
        int waveWidth,

        @Doc("How waves are issued.") Issue issue,
        @Doc("What runs each class of instruction.") Pipelines pipelines,
        @Doc("How work-groups share a compute unit.") WorkGroups workGroups,
        @Doc("The register file.") Registers registers,

        @Doc("The scratchpad. Without one, local memory is ordinary cached memory.") @Nullable
        LocalMemory localMemory,

        @Doc("The caches that global loads pass, nearest first.")
        List<Cache> caches,

        @Doc("The device's DRAM.") Memory memory,

        @Doc("What the device's compiler does to a kernel.") @Default("{}")
        Compilation compiler,

        @Doc("From enqueueing a kernel to its start.") Time launchLatency) {

    public static final MachineType<Device> TYPE = new MachineType<>(
            "device",
            Device.class,
            List.of(
                    "tesla-k40",
                    "radeon-hd-7970",
                    "radeon-r9-290x",
                    "radeon-hd-6970",
                    "xeon-phi-5110p",
                    "tesla-v100",
                    "a100",
                    "h100",
                    "mi250x",
                    "generic-cpu"));

    private static final int MAX_CACHES = 4;

    public Device {
        if (caches.isEmpty() || caches.size() > MAX_CACHES) {
            throw new InvalidInputException("/caches", "expected 1 to " + MAX_CACHES + " caches");
        }
    }

    /** The cycles for which one wave's instruction keeps a scheduler's share of the pipeline busy. */
    public double interval(Pipeline pipeline) {
        return (double) waveWidth * issue.schedulers() / pipeline.lanes();
    }

    /** The waves that a work-group of this size becomes. */
    public int wavesOf(int workGroupSize) {
        int leftOver = workGroupSize % waveWidth;
        return workGroupSize / waveWidth + (workGroups.oneThread() ? leftOver : Math.min(1, leftOver));
    }

    /** For each local id, its wave. */
    public int[] wavesByItem(int workGroupSize) {
        int packed = workGroupSize / waveWidth * waveWidth;
        return IntStream.range(0, workGroupSize)
                .map(item -> workGroups.oneThread() && item >= packed
                        ? packed / waveWidth + item - packed
                        : item / waveWidth)
                .toArray();
    }

    /** Whether all compute units share the cache at that level. */
    public boolean shares(int level) {
        return requireNonNullElse(caches.get(level).shared(), level > 0 || caches.size() == 1);
    }

    /** Whether that memory is beside the compute unit. The constant cache is taken to be as near as local memory. */
    public boolean inScratchpad(AddressSpace space) {
        return localMemory != null && (space == AddressSpace.LOCAL || space == AddressSpace.CONSTANT);
    }
}
