package dev.dryrack.worker.cluster;

import static java.util.Objects.requireNonNull;

import dev.dryrack.job.Provenance;
import dev.dryrack.kind.Launchable;
import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.worker.InstrumentFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/** The benchmark, built for this site and ready to launch. */
public final class MpiBenchmark implements AutoCloseable {
    private static final Duration BUILDING = Duration.ofMinutes(2);

    private final ClusterSettings settings;
    private final Launcher launcher;
    private final Path folder;
    private final Set<String> hosts = new LinkedHashSet<>();
    private String library = "";

    private MpiBenchmark(ClusterSettings settings, Launcher launcher, Path folder) {
        this.settings = settings;
        this.launcher = launcher;
        this.folder = folder;
    }

    /** @throws InvalidInputException with the compiler's last lines, if it cannot be built */
    public static MpiBenchmark build(ClusterSettings settings) {
        Launcher launcher = Launcher.of(settings.launcher());
        Path parent = settings.directory().isBlank()
                ? Path.of(System.getProperty("user.home"), ".cache", "dryrack")
                : Path.of(settings.directory()).toAbsolutePath();
        try {
            var benchmark = new MpiBenchmark(
                    settings, launcher, Files.createTempDirectory(Files.createDirectories(parent), "mpi-"));
            try {
                benchmark.compile();
            } catch (IOException | RuntimeException e) {
                benchmark.close();
                throw e;
            }
            return benchmark;
        } catch (IOException e) {
            throw new InvalidInputException("", "cannot write the MPI benchmark to " + parent + ": " + e);
        }
    }

    private void compile() throws IOException {
        Path source = folder.resolve("benchmark.c");
        try (InputStream text = requireNonNull(MpiBenchmark.class.getResourceAsStream("/mpi/benchmark.c"))) {
            Files.copy(text, source);
        }
        List<String> command = Stream.concat(
                        Launcher.split(settings.compiler()).stream(),
                        Stream.of("-O2", "-o", program(), source.toString()))
                .toList();
        LaunchedProcess.Result result = LaunchedProcess.of(command, BUILDING, () -> false);
        if (!result.succeeded()) {
            throw new InvalidInputException(
                    "", settings.compiler() + " could not build the MPI benchmark" + quoted(result));
        }
    }

    private String program() {
        return folder.resolve("dryrack-mpi").toString();
    }

    /**
     * @throws InvalidInputException if it hangs, or the benchmark refuses
     * @throws InstrumentFailure if it fails, as another try might not
     * @throws CancellationException if {@code stop} ended it
     */
    public Launchable.Report run(Launchable.Launch launch, BooleanSupplier stop) {
        long seconds = settings.pointTime().toSeconds();
        Stream<String> arguments = Stream.of(
                        program(),
                        launch.operation(),
                        launch.bytes(),
                        launch.repetitions(),
                        launch.nodes(),
                        launch.ranksPerNode(),
                        seconds + 10)
                .map(String::valueOf);
        LaunchedProcess.Result result = LaunchedProcess.of(
                Stream.concat(launcher.on(launch.nodes(), launch.ranksPerNode()), arguments)
                        .toList(),
                settings.pointTime(),
                stop);
        JsonNode printed = parse(result);
        if (printed.has("error")) {
            throw new InvalidInputException("", printed.get("error").asString());
        }
        if (result.status() == null) {
            throw new InvalidInputException(
                    "", "the launch did not end within " + seconds + " s, and was stopped" + quoted(result));
        }
        if (!result.succeeded() || printed.isEmpty()) {
            throw new InstrumentFailure("the launcher ended with status " + result.status()
                    + (printed.isEmpty() ? " and no result" : "") + quoted(result));
        }
        Launchable.Report report = Binder.read(Launchable.Report.class, printed, "");
        library = report.library().strip();
        report.hosts().forEach(host -> hosts.add(host.name()));
        return report;
    }

    /** Empty if there is no report, or another rank's output has broken into it. */
    private static JsonNode parse(LaunchedProcess.Result result) {
        try {
            return result.report() == null ? Json.object() : Json.parse(result.report());
        } catch (InvalidInputException garbled) {
            return Json.object();
        }
    }

    private static String quoted(LaunchedProcess.Result result) {
        return result.lastLines().isEmpty() ? "" : ". Its last lines:\n" + result.lastLines();
    }

    /** The launcher, and the library and hosts of the launches since this was last asked. */
    public Map<String, String> takeProvenance() {
        Map<String, String> details = new TreeMap<>(Map.of("launcher", settings.launcher()));
        if (!hosts.isEmpty()) {
            details.put("library", library);
            details.put(Provenance.HOSTS, String.join(",", hosts));
        }
        hosts.clear();
        return details;
    }

    @Override
    public void close() {
        FileSystemUtils.deleteRecursively(folder.toFile());
    }
}
