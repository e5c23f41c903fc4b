package dev.dryrack.opencl.unit;

import dev.dryrack.opencl.compiler.CompiledKernel;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.LocalMemory;
import dev.dryrack.opencl.hardware.Registers;
import dev.dryrack.opencl.hardware.WorkGroups;
import dev.dryrack.opencl.kernel.Buffer;
import dev.dryrack.schema.InvalidInputException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How much of a kernel is resident on a compute unit.
 *
 * @param share of the waves that the compute unit could hold
 * @param groupsAllowedBy the work-groups that each resource has room for
 */
public record Occupancy(int groups, int waves, double share, String limitedBy, Map<String, Long> groupsAllowedBy) {

    /** @throws InvalidInputException if not even one work-group fits */
    public static Occupancy of(Device device, CompiledKernel program, long groupsToRun, @Nullable Integer residentGroups) {
        WorkGroups limits = device.workGroups();
        int size = program.kernel().workGroupSize();
        int wavesEach = limits.oneThread() ? 1 : device.wavesOf(size);
        Registers file = device.registers();
        int allotted = (program.registers() + file.granule() - 1) / file.granule() * file.granule();
        // Each scheduler has its own part of the file, which holds whole waves.
        int schedulers = device.issue().schedulers();
        long wavesInFile = (long) schedulers * (file.perUnit() / schedulers / (allotted * device.waveWidth()));

        Map<String, Long> allowed = new LinkedHashMap<>();
        allowed.put("wave slots", (long) limits.maxWaves() / wavesEach);
        allowed.put("work-group slots", (long) limits.maxResident());
        allowed.put("registers", wavesInFile / wavesEach);
        long localBytes = program.kernel().bytesOf(Buffer.Role.LOCAL);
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
                    "/spec/workGroupSize",
                    "a compute unit has too little of its " + tightest.getKey() + " for one work-group; at "
                            + program.registers() + " registers a work-item, this device's limit is "
                            + Math.min(wavesInFile, limits.maxWaves()) * device.waveWidth() + " work-items");
        }
        int waves = groups * wavesEach;
        return new Occupancy(groups, waves, (double) waves / limits.maxWaves(), tightest.getKey(), allowed);
    }
}
