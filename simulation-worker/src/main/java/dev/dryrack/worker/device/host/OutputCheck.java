package dev.dryrack.worker.device.host;

import static java.util.Objects.requireNonNull;

import dev.dryrack.kind.Context;
import dev.dryrack.opencl.ir.MemoryRegion;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.run.Interpreter;
import dev.dryrack.opencl.run.KernelLaunch;
import dev.dryrack.opencl.run.RunObserver;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Compares a benchmark's output with Java's. A device may fuse and round otherwise, so only integers must be equal. */
final class OutputCheck {
    /** As shares of the largest value. One multiply-add that is left out moves a chain by about 6% of that. */
    private static final double TOLERANCE = 1e-3;

    private static final double HALF_TOLERANCE = 3e-2;

    /** Reads a part of a buffer back from the device. */
    interface Readback {
        byte[] read(MemoryRegion region, long from, int length);
    }

    private OutputCheck() {}

    /** Checks what the first and the last work-group wrote. */
    static void require(KernelLaunch launch, Readback device) {
        MemoryRegion output = launch.code().regions().stream()
                .filter(region -> region.name().equals("out"))
                .findFirst()
                .orElseThrow();
        ScalarType type = requireNonNull(output.element().plainType());
        boolean half = launch.code().ops().stream().anyMatch(op -> op.type == ScalarType.HALF);
        double share = !type.floating() ? 0 : half ? HALF_TOLERANCE : TOLERANCE;
        int row = launch.range().workGroupSize();
        for (long group : new TreeSet<>(List.of(0L, launch.range().workGroups() - 1))) {
            Interpreter interpreter = Interpreter.exact(launch, Context.PLAIN);
            interpreter.run(group, RunObserver.NONE);
            Map<Long, Long> expected = interpreter.memory().changed(output);
            if (expected.isEmpty()) {
                continue;
            }
            long first = Collections.min(expected.keySet());
            byte[] actual = device.read(
                    output,
                    first * type.bytes(),
                    (int) (Collections.max(expected.keySet()) - first + 1) * type.bytes());
            // A kernel with streams of two types gives each its own row of the output, and each row has its own scale.
            Map<Long, Double> largest = new HashMap<>();
            expected.forEach(
                    (position, value) -> largest.merge(position / row, Math.abs(type.number(value)), Math::max));
            expected.forEach((position, value) -> {
                double got = type.number(type.read(actual, (int) (position - first) * type.bytes()));
                if (!(Math.abs(got - type.number(value)) <= share * largest.getOrDefault(position / row, 0.0))) {
                    throw new DriverException("the device's output is wrong: element " + position + " is " + got
                            + ", and Java computes " + type.number(value));
                }
            });
        }
    }
}
