package dev.dryrack.worker.device;

import dev.dryrack.job.DevicePlan;
import dev.dryrack.job.Evaluation;
import dev.dryrack.job.MeasuredPlan;
import dev.dryrack.kind.Capability;
import dev.dryrack.kind.Context;
import dev.dryrack.kind.Measurable;
import dev.dryrack.kind.RealDevice;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.worker.Instrument;
import dev.dryrack.worker.InstrumentFailure;
import dev.dryrack.worker.device.host.DeviceHost;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One of this worker's devices, with the process that drives it. */
record LocalDevice(int index, RealDevice description, ChildProcess process, DeviceSettings settings)
        implements Instrument {
    private static final Duration FINDING_PATIENCE = Duration.ofMinutes(1);

    /** @throws InvalidInputException or {@link InstrumentFailure} if a driver fails while it is asked */
    static List<LocalDevice> find(DeviceSettings settings, BooleanSupplier stop) {
        if (!driverInstalled()) {
            return List.of();
        }
        try (ChildProcess process = ChildProcess.ofDeviceHost()) {
            RealDevice[] found =
                    Json.MAPPER.treeToValue(process.ask(Json.object(), FINDING_PATIENCE, stop), RealDevice[].class);
            return IntStream.range(0, found.length)
                    .mapToObj(index -> new LocalDevice(index, found[index], ChildProcess.ofDeviceHost(), settings))
                    .toList();
        }
    }

    /** On Linux the loader is told of drivers in a folder or by variables. With neither, no JVM need be started. */
    private static boolean driverInstalled() {
        return !System.getProperty("os.name").equals("Linux")
                || Files.isDirectory(Path.of("/etc/OpenCL/vendors"))
                || Stream.of("OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH")
                        .anyMatch(name -> System.getenv(name) != null);
    }

    @Override
    public Capability capability() {
        return Capability.ofDevice(description.name(), settings.allowKernels() ? Set.of(Capability.KERNELS) : Set.of());
    }

    @Override
    public boolean usesHost() {
        return description.type().equals("cpu");
    }

    @Override
    public Map<String, String> provenance() {
        return new TreeMap<>(Map.of(
                "device",
                description.name(),
                "vendor",
                description.vendor(),
                "driver",
                description.driver(),
                "platform",
                description.platform()));
    }

    @Override
    public Evaluation measure(MeasuredPlan<?> plan, int point, Context context) {
        return ((DevicePlan<?>) plan).run(point, bench(context.stopRequested()));
    }

    /** Frees the device's memory. */
    @Override
    public void release() {
        process.close();
    }

    private Measurable.Bench bench(BooleanSupplier stop) {
        return new Measurable.Bench() {
            @Override
            public RealDevice device() {
                return description;
            }

            @Override
            public List<Double> time(ObjectNode spec) {
                JsonNode request = Json.tree(new DeviceHost.Request(index, description, spec));
                boolean usersOwn = spec.path("benchmark").asString("").equals(OpenClSpec.CUSTOM);
                if (usersOwn && !settings.allowKernels()) {
                    throw new InvalidInputException(
                            "/spec/benchmark", "this worker was not started with --allow-kernels");
                }
                try {
                    return process.ask(request, settings.pointTime(), stop)
                            .valueStream()
                            .map(JsonNode::doubleValue)
                            .toList();
                } catch (InstrumentFailure e) {
                    // A user's kernel that hangs or crashes a driver would do so on every try.
                    throw usersOwn ? new InvalidInputException("/spec/source", String.valueOf(e.getMessage())) : e;
                }
            }
        };
    }
}
