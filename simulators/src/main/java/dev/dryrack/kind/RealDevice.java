package dev.dryrack.kind;

import dev.dryrack.schema.Doc;
import java.util.List;

@Doc("A worker's device, as its driver describes it.")
public record RealDevice(
        @Doc("The model: what a job gives as its device.") String name,
        String vendor,
        @Doc("gpu, cpu or accelerator.") String type,
        @Doc("The platform's name and version.") String platform,
        @Doc("The driver's version.") String driver,
        int computeUnits,

        @Doc("The highest clock in MHz, which may not be the one under load.")
        int clockMegahertz,

        int maxWorkGroupSize,
        long localMemoryBytes,

        @Doc("Of the cache that the driver reports for global memory.")
        long cacheBytes,

        long maxBufferBytes,
        @Doc("The data types that it computes with.") List<String> types) {}
