package dev.dryrack.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.kind.Artifact;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.kind.Measurable;
import dev.dryrack.kind.Metric;
import dev.dryrack.kind.Outcome;
import dev.dryrack.kind.RealDevice;
import dev.dryrack.kind.Simulator;
import dev.dryrack.kind.Work;
import dev.dryrack.kind.Workload;
import dev.dryrack.machine.MachineType;
import dev.dryrack.opencl.benchmark.Benchmark;
import dev.dryrack.opencl.benchmark.Benchmarks;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.compiler.Program;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.kernel.DataType;
import dev.dryrack.opencl.kernel.Kernel;
import dev.dryrack.opencl.unit.Profile;
import dev.dryrack.units.ByteSize;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The job kind {@code opencl}. */
public final class OpenCl implements Simulator<Device, OpenClSpec>, Measurable<OpenClSpec> {
    public static final Metric THROUGHPUT =
            new Metric("throughput", "Gop/s", Metric.Better.HIGHER, "Useful arithmetic, where a multiply-add is two.");
    public static final Metric BANDWIDTH = Metric.bandwidth("bandwidth", "Of the bytes that the kernel reads.");
    public static final Metric LATENCY = Metric.time("latency", "Of one load that waits for the one before.");
    public static final Metric TIME =
            Metric.time("time", "The kernel's run. Only the launch benchmark counts it from the enqueueing.");

    /** As many as clpeak launches. */
    private static final int WORK_GROUPS_PER_UNIT = 2048;

    @Override
    public String name() {
        return "opencl";
    }

    @Override
    public String description() {
        return "Runs an OpenCL micro-benchmark on a simulated device, or on a worker's real one.";
    }

    @Override
    public Class<OpenClSpec> specType() {
        return OpenClSpec.class;
    }

    @Override
    public MachineType<Device> machineType() {
        return Device.TYPE;
    }

    @Override
    public List<Metric> metrics() {
        return List.of(THROUGHPUT, BANDWIDTH, LATENCY, TIME);
    }

    @Override
    public Work estimate(Device device, OpenClSpec spec, InputFiles files) {
        DeviceLimits.of(device).require(spec);
        return new Work(
                (double) Profile.WORK, () -> "every point is simulated for about the same number of instructions");
    }

    @Override
    public Workload workload(OpenClSpec spec, @Nullable Device device) {
        Workload.Activity activity = switch (spec.benchmark()) {
            // Drivers differ in whether they pack half precision.
            case "arithmetic" -> spec.type() == DataType.HALF ? Workload.Activity.KERNEL : Workload.Activity.ARITHMETIC;
            case "bandwidth" -> Workload.Activity.MEMORY_STREAM;
            default -> Workload.Activity.KERNEL;
        };
        ByteSize bytes = spec.bytes();
        return Workload.local(
                activity,
                Workload.nameOf(this, spec),
                bytes == null ? null : Workload.Size.of("bytes", (double) bytes.bytes()));
    }

    @Override
    public List<String> methodFields() {
        return List.of("target", "device");
    }

    /** Simulates the spec whatever its target, so that a measured point can be held against the model. */
    @Override
    public Outcome simulate(Device device, OpenClSpec spec, Context context) {
        context.checkpoint();
        Benchmark benchmark = Benchmarks.of(spec);
        long workGroups = spec.workGroupsPerUnit() == null && benchmark.oneGroup()
                ? 1
                : (long) device.computeUnits() * requireNonNullElse(spec.workGroupsPerUnit(), WORK_GROUPS_PER_UNIT);
        Kernel kernel = benchmark.kernel(spec, workGroups);
        Program program = Program.compile(kernel, device);
        Profile profile = Profile.of(device, program, spec.residentGroups());

        Explanation explanation = new Explanation(device, spec, program, profile);
        Outcome.Builder outcome = Figures.of(spec, kernel, explanation.microseconds());
        explanation.addTo(outcome);
        return outcome.artifact(
                        Artifact.kept("listing.txt", () -> program.listing().getBytes(UTF_8)))
                .build();
    }

    @Override
    public void requireRunnable(RealDevice device, OpenClSpec spec) {
        DeviceLimits.of(device).require(spec);
    }

    @Override
    public Outcome measure(Bench bench, OpenClSpec spec) {
        return new DeviceRun(bench.device(), spec).measure(bench);
    }
}
