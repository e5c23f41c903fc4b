package dev.dryrack.worker.device.host;

import dev.dryrack.opencl.kernel.Buffer;
import dev.dryrack.opencl.kernel.DataType;
import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.opencl.kernel.Operand;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Stream;

/** Compares a device's output with Java's. A device may fuse and round otherwise, so only integers must be equal. */
final class OutputCheck {
    /** As shares of the largest value. One multiply-add that is left out moves a chain by about 6% of that. */
    private static final double TOLERANCE = 1e-3;

    private static final double HALF_TOLERANCE = 3e-2;

    private OutputCheck() {}

    static void require(Kernel kernel, Map<Long, Double> expected, LongToDoubleFunction actual) {
        boolean half = Stream.concat(
                        kernel.parameters().stream().map(Operand.Parameter::type),
                        kernel.buffers().stream().map(Buffer::type))
                .anyMatch(type -> type == DataType.HALF);
        double share = kernel.output().type() == DataType.INT ? 0 : half ? HALF_TOLERANCE : TOLERANCE;
        // A kernel with streams of two types gives each its own row of the output, and each row has its own scale.
        Map<Long, Double> largest = new HashMap<>();
        expected.forEach(
                (position, value) -> largest.merge(position / kernel.workGroupSize(), Math.abs(value), Math::max));
        expected.forEach((position, value) -> {
            double got = actual.applyAsDouble(position);
            if (!(Math.abs(got - value) <= share * largest.getOrDefault(position / kernel.workGroupSize(), 0.0))) {
                throw new DriverException("the device's output is wrong: element " + position + " is " + got
                        + ", and Java computes " + value);
            }
        });
    }
}
