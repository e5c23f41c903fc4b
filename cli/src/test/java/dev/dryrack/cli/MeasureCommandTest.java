package dev.dryrack.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dryrack.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class MeasureCommandTest {
    @TempDir
    private Path folder;

    private Invocation measure(String launcher, String options) {
        Stream<Object> common = Stream.of("measure", "--name", "mine", "--out", folder, "--mpi-directory", folder);
        return Invocation.with(
                Map.of("DRYRACK_MPI_LAUNCHER", launcher),
                Stream.concat(common, Stream.of(options.split(" "))).toArray());
    }

    @Test
    void itMeasuresCalibratesAndChecks() throws IOException {
        assumeTrue(Files.exists(Path.of("/usr/bin/mpicc.openmpi")), "Open MPI is not installed");

        Invocation run = measure(
                "mpirun --allow-run-as-root --oversubscribe",
                "--nodes 1 --ranks-per-node 2 --operations allreduce --max-bytes 64");

        assertThat(run.out())
                .as(run.err())
                .contains("mine.json", "allreduce on 1 x 2 ranks", "pingpong on 1 x 2 ranks");
        assertThat(Json.parse(Files.readAllBytes(folder.resolve("mine.json"))).at("/calibration/covers"))
                .hasSize(2);
    }

    @Test
    void itRefusesBeforeItLaunches() throws IOException {
        assertThat(measure("", "--nodes 2").err()).contains("DRYRACK_MPI_LAUNCHER");
        assertThat(measure("srun", "--nodes 1").err()).contains("two ranks");
        assertThat(measure("srun", "--nodes 2 --operations alreduce").err()).contains("allreduce");
        assertThat(measure("srun", "--nodes 2 --machine nothing").err()).contains("nothing");

        Path file = Files.writeString(folder.resolve("mine.json"), "kept");
        assertThat(measure("srun", "--nodes 2").err()).contains("exists already");
        assertThat(file).hasContent("kept");
    }

    /** It needs root and iproute2. */
    @Test
    @EnabledIfSystemProperty(named = "namespaces", matches = "true")
    void ofFourHostsTheOneWithASlowLinkIsNamed() throws Exception {
        Path script = Path.of("src/test/resources/namespaces.sh").toAbsolutePath();
        String prefix = "dryrack" + ProcessHandle.current().pid();
        try {
            assertThat(new ProcessBuilder("sh", script.toString(), "up", prefix)
                            .start()
                            .waitFor())
                    .isZero();

            Invocation run = measure(
                    "sh " + script + " launch " + prefix + " -n {ranks}",
                    "--nodes 4 --operations allreduce --max-bytes 16");

            assertThat(run.exit()).as(run.err()).isEqualTo(1);
            assertThat(run.out().lines().filter(line -> line.contains("sends at")))
                    .as(run.out())
                    .isNotEmpty()
                    .allMatch(line -> line.contains("node3"));
        } finally {
            new ProcessBuilder("sh", script.toString(), "down", prefix).start().waitFor();
        }
    }
}
