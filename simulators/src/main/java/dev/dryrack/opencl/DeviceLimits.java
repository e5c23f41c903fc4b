package dev.dryrack.opencl;

import dev.dryrack.kind.RealDevice;
import dev.dryrack.opencl.benchmark.Benchmark;
import dev.dryrack.opencl.benchmark.Benchmarks;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.LocalMemory;
import dev.dryrack.opencl.kernel.DataType;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.units.ByteSize;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a simulated or a real device can be asked for. */
record DeviceLimits(int workGroupSize, List<String> types, long localBytes) {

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
                local == null ? Long.MAX_VALUE : local.perGroup().bytes());
    }

    static DeviceLimits of(RealDevice device) {
        return new DeviceLimits(device.maxWorkGroupSize(), device.types(), device.localMemoryBytes());
    }

    void require(OpenClSpec spec) {
        Benchmark.Needs needs = Benchmarks.of(spec).needs(spec);
        if (needs.workGroupSize() > workGroupSize) {
            throw new InvalidInputException(
                    "/spec/workGroupSize", "expected at most " + workGroupSize + ", which is this device's limit");
        }
        new TreeMap<>(needs.types()).forEach((field, type) -> {
            if (!types.contains(type.toString())) {
                throw new InvalidInputException(
                        "/spec/" + field, "this device has no " + type + "; it has " + String.join(", ", types));
            }
        });
        if (needs.localBytes() > localBytes) {
            throw new InvalidInputException(
                    "/spec/workGroupSize",
                    "a work-group needs " + new ByteSize(needs.localBytes())
                            + " of local memory, and this device's limit is " + new ByteSize(localBytes));
        }
    }
}
