package dev.dryrack.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.dryrack.cli.Dryrack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A Dryrack command in a process of its own, which a test can kill, freeze and thaw. */
final class Child implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("Dashboard +(\\S+)/");

    private final Process process;
    private final Path output;

    /** Starts {@code serve} or {@code worker}, and waits until it is ready. */
    Child(Path folder, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx512m",
                "-cp",
                System.getProperty("java.class.path"),
                Dryrack.class.getName()));
        Arrays.stream(arguments).map(Object::toString).forEach(command::add);
        command.addAll(List.of("--threads", "1", "--set", "worker.heartbeat=1s"));
        output = Files.createTempFile(folder, "output", ".txt");
        var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("DRYRACK_"));
        process = builder.start();
        await().atMost(Duration.ofMinutes(3)).until(() -> !process.isAlive() || output().contains("is ready"));
        assertThat(process.isAlive()).as(output()).isTrue();
    }

    static void signal(long pid, String name) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid)
                        .start()
                        .waitFor())
                .isZero();
    }

    void signal(String name) throws IOException, InterruptedException {
        signal(process.pid(), name);
    }

    /** Where {@code serve} listens. */
    String url() throws IOException {
        await().ignoreExceptions().until(() -> ADDRESS.matcher(output()).find());
        return ADDRESS.matcher(output()).results().findFirst().orElseThrow().group(1);
    }

    String output() throws IOException {
        return Files.readString(output);
    }

    void awaitExit() throws InterruptedException {
        assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        if (process.isAlive()) {
            signal("CONT");
            process.destroy();
            awaitExit();
        }
    }
}
