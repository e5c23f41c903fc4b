package dev.dryrack.worker.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.worker.InstrumentFailure;
import dev.dryrack.worker.device.host.DeviceHost;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/**
 * The process that loads OpenCL drivers. They replace the JVM's signal handlers, and may crash or hang, so the worker
 * never loads one itself. The child starts with the first request, and again after a failure.
 */
final class ChildProcess implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ChildProcess.class);

    /** Put in the queue when the child's output ends. No reply is empty. */
    private static final String ENDED = "";

    private record Running(Process process, BufferedWriter requests, BlockingQueue<String> replies) {}

    private final ProcessBuilder builder;
    private @Nullable Running running;

    ChildProcess(ProcessBuilder builder) {
        this.builder = builder.redirectErrorStream(true);
    }

    /** A JVM like this one, running {@link DeviceHost}. */
    static ChildProcess ofDeviceHost() {
        Path home = Path.of(System.getProperty("java.home"));
        ProcessBuilder builder = new ProcessBuilder(
                home.resolve("bin/java").toString(),
                "-XX:+UseSerialGC",
                "-XX:-CreateCoredumpOnCrash",
                "-XX:ErrorFile=" + Path.of(System.getProperty("java.io.tmpdir"), "dryrack-device-%p.log"),
                "--enable-native-access=ALL-UNNAMED",
                DeviceHost.class.getName());
        Map<String, String> environment = builder.environment();
        // A driver has no use for the worker's secrets, and the worker's JVM options may clash with these.
        environment.keySet().removeIf(name -> name.matches("DRYRACK_.*|JAVA_TOOL_OPTIONS|JDK_JAVA_OPTIONS"));
        environment.put("CLASSPATH", System.getProperty("java.class.path"));
        environment.put("POCL_SIGFPE_HANDLER", "0");
        Path signalChaining = home.resolve("lib/libjsig.so");
        if (Files.exists(signalChaining)) {
            environment.merge("LD_PRELOAD", signalChaining.toString(), (given, ours) -> ours + ":" + given);
        }
        return new ChildProcess(builder);
    }

    /**
     * @throws InvalidInputException if the child answers with an error
     * @throws InstrumentFailure if it dies, or takes longer than {@code patience}
     * @throws CancellationException if {@code stop} ended the wait
     */
    synchronized JsonNode ask(JsonNode request, Duration patience, BooleanSupplier stop) {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            Running child = running != null && running.process().isAlive() ? running : start();
            running = child;
            child.requests().append(request.toString()).append('\n').flush();
            while (!stop.getAsBoolean()) {
                String reply = child.replies().poll(50, TimeUnit.MILLISECONDS);
                if (reply != null) {
                    return read(reply, child.process());
                }
                if (System.nanoTime() - deadline > 0) {
                    throw failure("the driver did not finish within " + patience.toSeconds() + " s, and was stopped");
                }
            }
        } catch (IOException e) {
            throw failure("the driver's process could not be reached: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        close();
        throw new CancellationException();
    }

    private JsonNode read(String reply, Process process) throws InterruptedException {
        if (reply.equals(ENDED)) {
            String status = process.waitFor(1, TimeUnit.SECONDS) ? ", with status " + process.exitValue() : "";
            throw failure("the driver crashed: its process ended" + status);
        }
        JsonNode answer = Json.MAPPER.readTree(reply);
        if (answer.has("error")) {
            // The driver's state is unknown after an error, so the next point gets a new process.
            close();
            throw new InvalidInputException("", answer.get("error").asString());
        }
        return answer.path("result");
    }

    private InstrumentFailure failure(String why) {
        close();
        return new InstrumentFailure(why);
    }

    private Running start() throws IOException {
        Process process = builder.start();
        BlockingQueue<String> replies = new LinkedBlockingQueue<>();
        Thread reader = new Thread(() -> relay(process, replies), "device-output");
        reader.setDaemon(true);
        reader.start();
        return new Running(process, process.outputWriter(UTF_8), replies);
    }

    /** Drivers print to the same stream, so replies are marked. */
    private static void relay(Process process, BlockingQueue<String> replies) {
        try (BufferedReader output = process.inputReader(UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (line.startsWith(DeviceHost.REPLY)) {
                    replies.add(line.substring(DeviceHost.REPLY.length()));
                } else if (!line.isBlank()) {
                    LOG.info("OpenCL: {}", line);
                }
            }
        } catch (IOException e) {
            LOG.debug("The driver's process was stopped", e);
        } finally {
            replies.add(ENDED);
        }
    }

    @Override
    public synchronized void close() {
        if (running != null) {
            running.process().descendants().forEach(ProcessHandle::destroyForcibly);
            running.process().destroyForcibly();
            running = null;
        }
    }
}
