package dev.dryrack.worker.device.host;

import dev.dryrack.kind.Context;
import dev.dryrack.opencl.ir.MemoryRegion;
import dev.dryrack.opencl.ir.ScalarType;
import dev.dryrack.opencl.language.KernelSource;
import dev.dryrack.opencl.run.Argument;
import dev.dryrack.opencl.run.Interpreter;
import dev.dryrack.opencl.run.KernelLaunch;
import dev.dryrack.opencl.run.NdRange;
import dev.dryrack.opencl.run.RunObserver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Runs kernels on the first OpenCL device and in the interpreter, and prints a line for each: "same" with how many
 * values were written, or the first difference. It is a program of its own, since a driver takes over a JVM's signals.
 */
final class PoclComparison {
    private static final int ITEMS = 128;
    private static final int ELEMENTS = 64 * ITEMS;

    private PoclComparison() {}

    public static void main(String[] files) throws IOException {
        long device = Drivers.devices().stream()
                .filter(found -> found.description().type().equals("cpu"))
                .findFirst()
                .orElseThrow()
                .id();
        for (String file : files) {
            System.out.println(
                    "result " + Path.of(file).getFileName() + " " + compare(device, Files.readString(Path.of(file))));
        }
    }

    /** Every kernel takes outputs of floats and of integers, and then inputs of each. */
    private static String compare(long device, String source) {
        Argument floats =
                new Argument.Array(ELEMENTS, () -> (position, type) -> type.of(position * 389 % 1021 / 128.0 - 4));
        Argument integers = new Argument.Array(
                ELEMENTS, () -> (position, type) -> type.wrap((position * position * 0x9e37_79b9L) >> (position % 29)));
        KernelLaunch launch = new KernelLaunch(
                KernelSource.of(source, Map.of()).code(),
                new NdRange(List.of(2L, 1L), List.of(16, ITEMS / 32)),
                List.of(Argument.output(ELEMENTS), Argument.output(ELEMENTS), floats, integers));
        Interpreter interpreter = Interpreter.exact(launch, Context.PLAIN);
        interpreter.run(0, RunObserver.NONE);
        interpreter.run(1, RunObserver.NONE);
        int written = 0;
        try (LoadedKernel kernel = new LoadedKernel(device, launch)) {
            kernel.load(source);
            kernel.launch(false);
            for (MemoryRegion output : launch.code().regions().subList(0, 2)) {
                ScalarType type = output.element().plainType();
                Map<Long, Long> ours = interpreter.memory().changed(output);
                byte[] theirs = kernel.read(output, 0, ELEMENTS * type.bytes());
                for (int at = 0; at < ELEMENTS; at++) {
                    double java = type.number(ours.getOrDefault((long) at, 0L));
                    double pocl = type.number(type.read(theirs, at * type.bytes()));
                    double allowed = type.floating() ? 1e-5 * Math.max(1, Math.abs(pocl)) : 0;
                    if (!(Math.abs(java - pocl) <= allowed) && Double.compare(java, pocl) != 0) {
                        return "differs in row " + at / ITEMS + " of " + output.name() + ", item " + at % ITEMS + ": "
                                + java + ", PoCL " + pocl;
                    }
                }
                written += ours.size();
            }
        }
        return "same " + written;
    }
}
