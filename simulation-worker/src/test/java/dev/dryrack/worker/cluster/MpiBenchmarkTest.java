package dev.dryrack.worker.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.kind.Launchable;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.worker.InstrumentFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a real Open MPI, on this host. */
class MpiBenchmarkTest {
    private static final String MPIRUN = "mpirun --allow-run-as-root --oversubscribe";

    @TempDir
    private Path folder;

    @BeforeAll
    static void needsOpenMpi() {
        assumeTrue(Files.exists(Path.of("/usr/bin/mpicc.openmpi")), "Open MPI is not installed");
    }

    private MpiBenchmark build(String launcher, String compiler, int seconds) {
        return MpiBenchmark.build(
                new ClusterSettings(launcher, compiler, folder.toString(), Duration.ofSeconds(seconds)));
    }

    /** With one of MPI's functions replaced, through its profiling interface. */
    private MpiBenchmark buildWith(String function, int seconds) throws IOException {
        Path source =
                Files.writeString(folder.resolve("fault.c"), "#include <mpi.h>\n#include <unistd.h>\n" + function);
        return build(MPIRUN, "mpicc " + source, seconds);
    }

    private static Launchable.Launch onThreeRanks(String operation, int bytes) {
        return new Launchable.Launch(operation, bytes, 1, 1, 3);
    }

    private long ranksAlive() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().command().orElse("").startsWith(folder.toString()))
                .count();
    }

    @Test
    void everyOperationDeliversWhatItShould() {
        try (MpiBenchmark benchmark = build(MPIRUN, "mpicc", 120)) {
            for (Operation operation : Operation.values()) {
                // One size is reduced as floats, and the other as bytes.
                int bytes = operation.ordinal() % 2 == 0 ? 20_000 : 1001;
                Launchable.Report report = benchmark.run(onThreeRanks(operation.toString(), bytes), () -> false);
                assertThat(report.wrong()).as(operation.toString()).isZero();
                assertThat(report.runs()).hasSize(5).allMatch(run -> run.mean() > 0 && run.most() >= run.mean());
            }
            assertThat(benchmark.takeProvenance())
                    .containsEntry("launcher", MPIRUN)
                    .containsKey("hosts")
                    .hasEntrySatisfying(
                            "library", library -> assertThat(library).startsWith("Open MPI"));
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aLibraryThatLosesAnElementIsFoundOut() throws IOException {
        try (MpiBenchmark benchmark = buildWith(
                "int MPI_Bcast(void *b, int n, MPI_Datatype t, int r, MPI_Comm c) { return PMPI_Bcast(b, n - 1, t, r, c); }",
                120)) {
            assertThat(benchmark.run(onThreeRanks("bcast", 100), () -> false).wrong())
                    .isEqualTo(2);
        }
    }

    @Test
    void aLaunchThatHangsOrIsCancelledEndsWithAllItsRanks() throws IOException {
        try (MpiBenchmark benchmark = buildWith(
                "int MPI_Bcast(void *b, int n, MPI_Datatype t, int r, MPI_Comm c) { write(2, \"stuck\\n\", 6); for (;;) pause(); }",
                10)) {
            assertThatThrownBy(() -> benchmark.run(onThreeRanks("bcast", 8), () -> ranksAlive() == 3))
                    .isInstanceOf(CancellationException.class);
            await().until(() -> ranksAlive() == 0);

            assertThatThrownBy(() -> benchmark.run(onThreeRanks("bcast", 8), () -> false))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContainingAll("did not end within 10 s", "stuck");
            await().until(() -> ranksAlive() == 0);
        }
    }

    @Test
    void aLauncherThatFailsIsQuoted() {
        try (MpiBenchmark benchmark = build(MPIRUN + " --no-such-option", "mpicc", 120)) {
            assertThatThrownBy(() -> benchmark.run(onThreeRanks("bcast", 8), () -> false))
                    .isInstanceOf(InstrumentFailure.class)
                    .hasMessageContainingAll("status 1", "no-such-option");
        }
    }

    @Test
    void ranksThatAreNotOnTheNodesAskedForAreNotTimed() {
        try (MpiBenchmark benchmark = build(MPIRUN + " -n {ranks}", "mpicc", 120)) {
            assertThatThrownBy(() -> benchmark.run(new Launchable.Launch("pingpong", 8, 1, 2, 1), () -> false))
                    .hasMessageContaining("has it that many nodes?");
        }
    }

    @Test
    void aCompilerThatFailsIsQuotedAndLeavesNothing() {
        assertThatThrownBy(() -> build(MPIRUN, "mpicc -no-such-flag", 120))
                .hasMessageContainingAll("could not build", "no-such-flag");
        assertThat(folder).isEmptyDirectory();
    }
}
