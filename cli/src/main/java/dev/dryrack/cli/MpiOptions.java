package dev.dryrack.cli;

import dev.dryrack.worker.cluster.ClusterSettings;
import java.time.Duration;
import java.util.Map;
import picocli.CommandLine.Option;

/** How this site builds and starts MPI programs. */
final class MpiOptions {
    @Option(
            names = "--mpi-launcher",
            paramLabel = "COMMAND",
            description = "Measure on real nodes with this, such as srun or 'mpirun --hostfile hosts'.")
    private String launcher = "";

    @Option(
            names = "--mpi-compiler",
            paramLabel = "COMMAND",
            description = "What builds the benchmark. Default: mpicc.")
    private String compiler = ClusterSettings.COMPILER;

    @Option(
            names = "--mpi-directory",
            paramLabel = "FOLDER",
            description = "Where to build it. Every node must see it. Default: ~/.cache/dryrack.")
    private String directory = "";

    Map<String, String> properties() {
        return Map.of(
                "dryrack.mpi.launcher", launcher, "dryrack.mpi.compiler", compiler, "dryrack.mpi.directory", directory);
    }

    ClusterSettings settings() {
        return new ClusterSettings(launcher, compiler, directory, Duration.ofMinutes(ClusterSettings.POINT_MINUTES));
    }
}
