package dev.dryrack.worker.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.schema.InvalidInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One run of a command, with no shell. However it ends, no process that it started here is left. */
final class LaunchedProcess {
    private static final String MARK = "DRYRACK {";
    private static final int LINES_KEPT = 12;
    private static final int LINE_LENGTH = 300;

    /** A launcher that is asked to end gets this long to end its ranks on other nodes. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    /**
     * @param status null if it ran out of time
     * @param report the JSON that the benchmark printed
     */
    record Result(@Nullable Integer status, @Nullable String report, String lastLines) {
        boolean succeeded() {
            return status != null && status == 0;
        }
    }

    private final Process process;
    private final Set<ProcessHandle> started = new HashSet<>();
    private final Deque<String> lastLines = new ArrayDeque<>();
    private @Nullable String report;

    private LaunchedProcess(Process process) {
        this.process = process;
    }

    /**
     * @throws InvalidInputException if there is no such command
     * @throws CancellationException if {@code stop} ended it
     */
    static Result of(List<String> command, Duration patience, BooleanSupplier stop) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // Launchers hand their environment to every node, and the worker's holds its secrets.
        builder.environment().keySet().removeIf(name -> name.startsWith("DRYRACK_"));
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            return new LaunchedProcess(process).await(patience, stop);
        } catch (IOException e) {
            throw new InvalidInputException("", String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    private Result await(Duration patience, BooleanSupplier stop) throws InterruptedException {
        Thread reader = new Thread(this::read, "launcher-output");
        reader.setDaemon(true);
        reader.start();
        long deadline = System.nanoTime() + patience.toNanos();
        boolean ended;
        try {
            do {
                // A process whose parent has died can no longer be found from here.
                process.descendants().forEach(started::add);
                ended = process.waitFor(200, TimeUnit.MILLISECONDS);
                if (!ended && stop.getAsBoolean()) {
                    throw new CancellationException();
                }
            } while (!ended && System.nanoTime() - deadline < 0);
        } finally {
            end();
        }
        reader.join(1000);
        synchronized (this) {
            return new Result(ended ? process.exitValue() : null, report, String.join("\n", lastLines));
        }
    }

    private void end() throws InterruptedException {
        process.descendants().forEach(started::add);
        // Through its handle, since Process.destroy also closes the output, and with it the launcher's last words.
        ProcessHandle launcher = process.toHandle();
        launcher.destroy();
        try {
            process.waitFor(GRACE.toMillis(), TimeUnit.MILLISECONDS);
        } finally {
            launcher.destroyForcibly();
            started.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private void read() {
        try (BufferedReader output = process.inputReader(UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                keep(line.replace('\0', ' ').strip());
            }
        } catch (IOException e) {
            keep("(the rest of its output was lost: " + e.getMessage() + ")");
        }
    }

    private synchronized void keep(String line) {
        int mark = line.indexOf(MARK);
        if (mark >= 0) {
            report = report == null ? line.substring(mark + MARK.length() - 1) : report;
        } else if (!line.matches("[-=*]*")) {
            lastLines.add(line.substring(0, Math.min(line.length(), LINE_LENGTH)));
            if (lastLines.size() > LINES_KEPT) {
                lastLines.remove();
            }
        }
    }
}
