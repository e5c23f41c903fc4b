package dev.dryrack.opencl;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.Work;
import dev.dryrack.opencl.benchmark.KernelRecipe;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.run.Interpreter;
import dev.dryrack.opencl.run.KernelLaunch;
import dev.dryrack.opencl.run.NdRange;
import dev.dryrack.opencl.unit.KernelSimulation;
import dev.dryrack.schema.InvalidInputException;

/** What a point will cost to simulate, without compiling a built-in kernel or running more than a glimpse of a user's. */
final class WorkEstimate {
    /** Cycles are counted in a long, which a few million lines of this many still fit. */
    private static final double MAX_CYCLES_A_LINE = 1e10;

    /** The interpreter's effort that a glimpse may take. */
    private static final long GLIMPSE = 2_000_000;

    private static final long GLIMPSE_ALLOWANCE = 256;

    /** Between the least and the most that a kernel costs whose glimpse did not reach its end. */
    private static final double UNKNOWN_LENGTH = 8 * KernelSimulation.WORK;

    /** About how many work-groups are sampled and traced, where there are so many, beside those that are replayed. */
    private static final int SAMPLED = 16;

    /** Between the least and the most that a kernel costs which is too long to be simulated whole. */
    private static final double STEADY = 0.75 * KernelSimulation.WORK;

    private WorkEstimate() {}

    static Work of(Device device, OpenClSpec spec, KernelRecipe recipe) {
        double linesPerSecond =
                device.memory().bandwidth().bytesPerSecond() / device.memory().lineBytes();
        if (device.clock().hertz() * device.computeUnits() / linesPerSecond > MAX_CYCLES_A_LINE) {
            throw new InvalidInputException(
                    "/overrides/memory/bandwidth",
                    "is too low for a clock of " + device.clock() + ": one line would take over ten billion cycles");
        }
        double units = spec.custom() ? ofGlimpse(device, recipe.launch()) : ofBenchmark(device, spec, recipe);
        return new Work(
                KernelSimulation.SET_UP_WORK + units,
                () -> "a point is simulated until its pace is steady, so only fewer points cost less");
    }

    private static double ofBenchmark(Device device, OpenClSpec spec, KernelRecipe recipe) {
        double loads =
                recipe.bytes() / Math.min(spec.vectorBytes(), device.memory().loadBytes());
        int paths = spec.benchmark().equals("divergence") ? requireNonNullElse(spec.paths(), 2) : 1;
        double each = paths * recipe.operations() / 2
                + loads * (1 + Math.min(16, spec.vectorWidth() * requireNonNullElse(spec.stride(), 1)))
                + 10;
        double compiled = Math.min(
                each, paths * Math.max(300, (recipe.operations() > 0 ? 8 : 0) * spec.chains() * spec.vectorWidth()));
        return KernelSimulation.WORK_AN_OPERATION * compiled + ofRunning(device, recipe.range(), each);
    }

    /** @throws InvalidInputException if the first work-group soon goes out of bounds */
    private static double ofGlimpse(Device device, KernelLaunch launch) {
        Interpreter interpreter = Interpreter.sampling(launch, GLIMPSE_ALLOWANCE, Context.PLAIN);
        double[] operations = {0};
        interpreter.run(0, (block, items, weight) -> {
            operations[0] += weight * block.ops.size();
            return interpreter.effort() < GLIMPSE;
        });
        // An access is a few lines, or one for each lane if data gives its address.
        double each = (launch.code().steeringRead().isPresent() ? 10 : 3) * operations[0];
        double running = interpreter.effort() < GLIMPSE ? ofRunning(device, launch.range(), each) : UNKNOWN_LENGTH;
        return (double) KernelSimulation.WORK_AN_OPERATION * launch.code().ops().size() + running;
    }

    /** @param each the instructions and lines of one wave */
    private static double ofRunning(Device device, NdRange range, double each) {
        double replayed = Math.ceil((double) range.workGroups() / device.computeUnits());
        double sampled = Math.min(SAMPLED, range.workGroups() + 2) * range.workGroupSize() / 128.0;
        return Math.min(STEADY, Math.min(each, 6000) * (replayed * device.wavesOf(range.workGroupSize()) + sampled));
    }
}
