package dev.dryrack.opencl;

import dev.dryrack.opencl.benchmark.Benchmark;
import dev.dryrack.opencl.benchmark.Benchmarks;
import dev.dryrack.opencl.benchmark.DataType;
import dev.dryrack.opencl.benchmark.KernelRecipe;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.compiler.CompiledKernel;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.hardware.LocalMemory;
import dev.dryrack.opencl.hardware.Unit;
import dev.dryrack.opencl.ir.ControlNode;
import dev.dryrack.opencl.ir.MathFunction;
import dev.dryrack.opencl.ir.Op;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.unit.KernelProfile;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The least time that a device's data sheet allows a kernel, and where the kernel stands on its roofline. */
record Peaks(OpenClSpec spec, KernelRecipe recipe, KernelProfile profile) {
    private Device device() {
        return profile.device;
    }

    /** A benchmark counts only its useful work, which may be on integers. */
    private Map<ScalarType, Double> operations() {
        Map<ScalarType, Double> byType = new EnumMap<>(ScalarType.class);
        if (!spec.custom()) {
            List<Map.Entry<String, DataType>> types =
                    Benchmarks.of(spec).needs(spec).types();
            types.forEach(type -> byType.merge(
                    type.getValue().scalar(),
                    recipe.operations() * recipe.range().workItems() / types.size(),
                    Double::sum));
            return byType;
        }
        for (ControlNode.Basic block : profile.kernel.code.blocks()) {
            double runs = profile.census.items(block.id) * recipe.range().workGroups();
            block.ops.stream()
                    .filter(op -> op.type.floating())
                    .forEach(op -> byType.merge(op.type, runs * worthOf(op), Double::sum));
        }
        return byType;
    }

    private static int worthOf(Op op) {
        return switch (op.opcode) {
            case MAD -> 2;
            case ADD, MUL, DIV, MIN, MAX -> 1;
            case SUB -> op.negates() ? 0 : 1;
            case CALL -> op.function == MathFunction.FABS ? 0 : 1;
            default -> 0;
        };
    }

    /** Types go side by side if they have a unit each, and else take turns. */
    private double arithmeticMicroseconds(Map<ScalarType, Double> operations) {
        Map<Unit, Double> cycles = new EnumMap<>(Unit.class);
        operations.forEach((type, count) -> cycles.merge(
                CompiledKernel.unitOf(device(), type),
                count / 2 / CompiledKernel.peakMultiplyAdds(device(), type),
                Double::sum));
        return cycles.values().stream().mapToDouble(Double::doubleValue).max().orElse(0) / unitCyclesPerMicrosecond();
    }

    private double unitCyclesPerMicrosecond() {
        return device().computeUnits() * device().clock().megahertz();
    }

    /** The resource that would take longest over the useful work, with its microseconds. */
    Map.Entry<String, Double> tightest() {
        Device device = device();
        double bytes = recipe.bytes() * recipe.range().workItems();
        Map<String, Double> least = new LinkedHashMap<>();
        least.put("peak arithmetic", arithmeticMicroseconds(operations()));
        if (spec.custom() || recipe.streamedVectors() > 0) {
            double moved = spec.custom() ? profile.dramBytes() : Math.min(bytes, profile.dramBytes());
            least.put(
                    "peak memory bandwidth", moved / device.memory().bandwidth().bytesPerMicrosecond());
        } else if (Figures.has(spec, Benchmark.Figure.LATENCY)) {
            least.put(
                    "the nearest cache's latency",
                    Figures.chasedLoads(recipe)
                            * device.caches().get(0).latency()
                            / device.clock().megahertz());
        } else if (Figures.has(spec, Benchmark.Figure.LAUNCH)) {
            least.put("the launch", device.launchLatency().microseconds());
        } else {
            LocalMemory local = device.localMemory();
            double perCycle = local == null ? device.caches().get(0).bytesPerCycle() : local.banks() * Integer.BYTES;

            least.put("peak local bandwidth", bytes / perCycle / unitCyclesPerMicrosecond());
        }
        return Collections.max(least.entrySet(), Map.Entry.comparingByValue());
    }

    KernelDetails.RooflinePlace roofline() {
        Map<ScalarType, Double> byType = operations();
        double operations =
                byType.values().stream().mapToDouble(Double::doubleValue).sum();
        double nanoseconds = profile.microseconds() * 1e3;
        double peak = operations > 0
                ? operations / arithmeticMicroseconds(byType)
                : 1 / arithmeticMicroseconds(Map.of(ScalarType.FLOAT, 1.0));
        return new KernelDetails.RooflinePlace(
                operations,
                profile.dramBytes(),
                operations / nanoseconds,
                profile.dramBytes() / nanoseconds,
                peak / 1e3,
                device().memory().bandwidth().bytesPerMicrosecond() / 1e3);
    }
}
