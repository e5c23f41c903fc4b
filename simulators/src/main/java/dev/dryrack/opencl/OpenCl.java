package dev.dryrack.opencl;

import dev.dryrack.kind.Capability;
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
import dev.dryrack.opencl.benchmark.DataType;
import dev.dryrack.opencl.benchmark.KernelRecipe;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.hardware.Device;
import dev.dryrack.opencl.unit.KernelProfile;
import dev.dryrack.opencl.unit.KernelSimulation;
import dev.dryrack.units.ByteSize;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The job kind {@code opencl}. */
public final class OpenCl implements Simulator<Device, OpenClSpec>, Measurable<OpenClSpec> {
    static final Metric THROUGHPUT =
            new Metric("throughput", "Gop/s", Metric.Better.HIGHER, "Useful arithmetic, where a multiply-add is two.");
    static final Metric BANDWIDTH = Metric.bandwidth("bandwidth", "Of the bytes that the kernel reads.");
    static final Metric LATENCY = Metric.time("latency", "Of one load that waits for the one before.");
    static final Metric TIME =
            Metric.time("time", "The kernel's run. Only the launch benchmark counts it from the enqueueing.");

    @Override
    public String name() {
        return "opencl";
    }

    @Override
    public String description() {
        return "Runs an OpenCL micro-benchmark, or a kernel of your own, on a simulated device, or on a worker's real one.";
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
    public List<String> taskFields() {
        return List.of("benchmark");
    }

    @Override
    public List<Metric> metrics() {
        return List.of(THROUGHPUT, BANDWIDTH, LATENCY, TIME);
    }

    @Override
    public Optional<Class<? extends Record>> detailsType() {
        return Optional.of(KernelDetails.class);
    }

    @Override
    public Work estimate(Device device, OpenClSpec spec, InputFiles files) {
        DeviceLimits.of(device).require(spec);
        return WorkEstimate.of(device, spec, recipe(spec, device.computeUnits()));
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
        KernelRecipe recipe = recipe(spec, device.computeUnits());
        KernelProfile profile = KernelSimulation.run(device, recipe.launch(), spec.residentGroups(), context);
        return new KernelReport(device, spec, recipe, profile).outcome();
    }

    /** The work that a spec stands for. It depends on the device only where the spec counts by compute units. */
    static KernelRecipe recipe(OpenClSpec spec, int computeUnits) {
        Benchmark benchmark = Benchmarks.of(spec);
        Integer each = spec.workGroupsPerUnit();
        return benchmark.recipe(spec, each == null ? benchmark.workGroups(spec) : (long) computeUnits * each);
    }

    @Override
    public void requireRunnable(RealDevice device, OpenClSpec spec) {
        DeviceLimits.of(device).require(spec);
        if (spec.custom()) {
            new DeviceRun(device, spec).kernel();
        }
    }

    @Override
    public Set<String> privileges(OpenClSpec spec) {
        return spec.custom() ? Set.of(Capability.KERNELS) : Set.of();
    }

    @Override
    public Outcome measure(Bench bench, OpenClSpec spec) {
        return new DeviceRun(bench.device(), spec).measure(bench);
    }
}
