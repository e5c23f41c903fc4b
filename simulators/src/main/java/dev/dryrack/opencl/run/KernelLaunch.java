package dev.dryrack.opencl.run;

import dev.dryrack.opencl.ir.AddressSpace;
import dev.dryrack.opencl.ir.KernelCode;
import dev.dryrack.opencl.ir.MemoryRegion;
import java.util.List;

/** A kernel with its range, and an argument for each parameter. */
public record KernelLaunch(KernelCode code, NdRange range, List<Argument> arguments) {
    public long bytesOf(MemoryRegion region) {
        return region.parameter() < 0
                ? region.bytes()
                : ((Argument.Array) arguments.get(region.parameter())).elements()
                        * region.element().bytes();
    }

    /** Of all its buffers and arrays in that space: for a work-group if local, and for a work-item if private. */
    public long bytesIn(AddressSpace space) {
        return code.regions().stream()
                .filter(region -> region.space() == space)
                .mapToLong(this::bytesOf)
                .sum();
    }
}
