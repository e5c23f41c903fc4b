package dev.dryrack.opencl;

import dev.dryrack.kind.RealDevice;
import dev.dryrack.opencl.benchmark.Benchmark;
import dev.dryrack.opencl.benchmark.Benchmarks;
import dev.dryrack.opencl.benchmark.CustomKernel;
import dev.dryrack.opencl.benchmark.DataType;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.LocalMemory;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.units.ByteSize;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a simulated or a real device can be asked for. */
record DeviceLimits(int workGroupSize, List<String> types, long localBytes) {

    /** Where local memory is ordinary memory. */
    private static final long MAX_CACHED_LOCAL_BYTES = 16 << 20;

    static DeviceLimits of(Device device) {
        List<String> types = Stream.of(DataType.values())
                .filter(type -> type != DataType.DOUBLE || device.pipelines().fp64() != null)
                .filter(type -> type != DataType.HALF || device.pipelines().fp16() != null)
                .map(DataType::toString)
                .toList();
        LocalMemory local = device.localMemory();
        return new DeviceLimits(
                device.workGroups().maxSize(),
                types,
                local == null ? MAX_CACHED_LOCAL_BYTES : local.perGroup().bytes());
    }

    static DeviceLimits of(RealDevice device) {
        return new DeviceLimits(device.maxWorkGroupSize(), device.types(), device.localMemoryBytes());
    }

    void require(OpenClSpec spec) {
        Benchmark.Needs needs = Benchmarks.of(spec).needs(spec);
        String size = spec.custom() ? "/spec/localSize" : "/spec/workGroupSize";
        if (needs.workGroupSize() > workGroupSize) {
            throw new InvalidInputException(
                    size,
                    "expected at most " + workGroupSize + (spec.custom() ? " work-items in all" : "")
                            + ", which is this device's limit");
        }
        for (Map.Entry<String, DataType> use : needs.types()) {
            if (!types.contains(use.getValue().toString())) {
                throw new InvalidInputException(
                        "/spec/" + use.getKey(),
                        (spec.custom() ? CustomKernel.firstUse(spec, use.getValue()) + ": " : "")
                                + "this device has no " + use.getValue() + "; it has " + String.join(", ", types));
            }
        }
        if (needs.localBytes() > localBytes) {
            throw new InvalidInputException(
                    spec.custom() ? "/spec/source" : size,
                    "a work-group needs " + new ByteSize(needs.localBytes())
                            + " of local memory, and this device's limit is " + new ByteSize(localBytes));
        }
    }
}
