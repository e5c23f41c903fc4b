package dev.dryrack.opencl.unit;

import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.LocalMemory;
import dev.dryrack.opencl.hardware.Registers;
import dev.dryrack.opencl.hardware.WorkGroups;
import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.run.KernelLaunch;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("How much of a kernel is resident on a compute unit.")
public record Occupancy(
        int groups,
        int waves,

        @Doc("Of the waves that the compute unit could hold.")
        double share,

        String limitedBy,

        @Doc("The work-groups that each resource has room for.")
        Map<String, Long> groupsAllowedBy) {

    /** @throws InvalidInputException if not even one work-group fits */
    public static Occupancy of(
            Device device, KernelLaunch launch, int registers, long groupsToRun, @Nullable Integer residentGroups) {
        WorkGroups limits = device.workGroups();
        int size = launch.range().workGroupSize();
        int wavesEach = limits.oneThread() ? 1 : device.wavesOf(size);
        Registers file = device.registers();
        int allotted = (registers + file.granule() - 1) / file.granule() * file.granule();
        // Each scheduler has its own part of the file, which holds whole waves.
        int schedulers = device.issue().schedulers();
        long wavesInFile = (long) schedulers * (file.perUnit() / schedulers / (allotted * device.waveWidth()));

        Map<String, Long> allowed = new LinkedHashMap<>();
        allowed.put("wave slots", (long) limits.maxWaves() / wavesEach);
        allowed.put("work-group slots", (long) limits.maxResident());
        allowed.put("registers", wavesInFile / wavesEach);
        long localBytes = launch.bytesIn(AddressSpace.LOCAL);
        LocalMemory local = device.localMemory();
        if (local != null && localBytes > 0) {
            allowed.put("local memory", local.size().bytes() / localBytes);
        }
        if (residentGroups != null) {
            allowed.put("residentGroups", (long) residentGroups);
        }
        allowed.put("the work-groups launched", groupsToRun);

        Map.Entry<String, Long> tightest = Collections.min(allowed.entrySet(), Map.Entry.comparingByValue());
        int groups = tightest.getValue().intValue();
        if (groups == 0) {
            throw new InvalidInputException(
                    "/spec",
                    "a compute unit has too little of its " + tightest.getKey() + " for one work-group; at "
                            + registers + " registers a work-item, this device's limit is "
                            + Math.min(wavesInFile, limits.maxWaves()) * device.waveWidth() + " work-items");
        }
        int waves = groups * wavesEach;
        return new Occupancy(groups, waves, (double) waves / limits.maxWaves(), tightest.getKey(), allowed);
    }
}
