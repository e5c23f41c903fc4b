package dev.dryrack.worker.device.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.RealDevice;
import dev.dryrack.opencl.DeviceRun;
import dev.dryrack.opencl.benchmark.KernelRecipe;
import dev.dryrack.opencl.benchmark.OpenClSpec;
import dev.dryrack.opencl.run.Interpreter;
import dev.dryrack.opencl.run.KernelLaunch;
import dev.dryrack.opencl.run.RunObserver;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The child JVM's program. Each line of its input is a {@link Request}, or {@code {}} to list the devices, and is
 * answered by a line with a {@code result} or an {@code error}.
 */
public final class DeviceHost {
    /** What a reply's line starts with. */
    public static final String REPLY = "dryrack-reply ";

    private static final int SAMPLED_OPERATIONS = 1024;

    /** @param device as the worker found it at that index */
    public record Request(int index, RealDevice device, ObjectNode spec) {}

    private DeviceHost() {}

    public static void main(String[] arguments) throws IOException {
        // A worker that is killed cannot stop this process, and a hung driver would never see its input end.
        ProcessHandle.current().parent().ifPresent(worker -> {
            var unused = worker.onExit().thenRun(() -> Runtime.getRuntime().halt(1));
        });
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            ObjectNode reply = Json.object();
            try {
                reply.set("result", Json.tree(answer(Json.MAPPER.readTree(line))));
            } catch (DriverException | InvalidInputException e) {
                reply.put("error", e.getMessage());
            } catch (RuntimeException | IOException | LinkageError | OutOfMemoryError e) {
                reply.put("error", "the device's process failed: " + e);
            }
            System.out.write(("\n" + REPLY + reply + "\n").getBytes(UTF_8));
            System.out.flush();
        }
    }

    private static Object answer(JsonNode json) throws IOException {
        List<Drivers.Found> devices = Drivers.devices();
        if (json.isEmpty()) {
            return devices.stream().map(Drivers.Found::description).toList();
        }
        Request request = Json.MAPPER.treeToValue(json, Request.class);
        RealDevice device = request.device();
        if (request.index() >= devices.size()
                || !devices.get(request.index()).description().name().equals(device.name())) {
            throw new DriverException("the driver no longer has " + device.name() + "; restart the worker");
        }
        DeviceRun run = new DeviceRun(device, Binder.read(OpenClSpec.class, request.spec(), "/spec"));
        KernelRecipe recipe = run.kernel();
        KernelLaunch launch = recipe.launch();
        if (run.spec().custom()) {
            // Out of bounds, a device gives no line, and a kernel that never ends may hold a GPU until it is reset.
            Interpreter sampler = Interpreter.sampling(launch, SAMPLED_OPERATIONS, Context.PLAIN);
            sampler.run(0, RunObserver.NONE);
            sampler.run(launch.range().workGroups() - 1, RunObserver.NONE);
        }
        try (FileChannel turn =
                        FileChannel.open(lockFile(request), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock unused = turn.lock();
                LoadedKernel kernel =
                        new LoadedKernel(devices.get(request.index()).id(), launch)) {
            kernel.load(recipe.source().standalone());
            List<Double> times = Repeats.of(() -> kernel.launch(run.timesTheLaunch()));
            // A user's kernel may well depend on the order of its work-groups, which Java cannot know.
            if (!run.spec().custom()) {
                OutputCheck.require(launch, kernel::read);
            }
            return times;
        }
    }

    /** Several workers on one host see the same device, and must not time kernels on it at once. */
    private static Path lockFile(Request request) {
        String user = Integer.toHexString(System.getProperty("user.name").hashCode());
        return Path.of(
                System.getProperty("java.io.tmpdir"), "dryrack-device-" + user + "-" + request.index() + ".lock");
    }
}
