package dev.dryrack.cli.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dryrack.cli.TestService;
import dev.dryrack.db.queue.ClusterLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RealClusterTest {
    private static final String JOB = """
            {"kind": "mpi-collective", "sweep": {"spec.nodes": [1, 2]},
             "spec": {"target": "cluster", "operation": "allreduce", "ranksPerNode": 2, "bytes": 64}}""";

    @Test
    void withNoLauncherTheRefusalSaysHowToStartAWorker() {
        TestService.Reply reply = TestService.shared().post("jobs", JOB);

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.text()).contains("/spec/target", "DRYRACK_MPI_LAUNCHER", "dryrack worker");
    }

    @Test
    void aJobWaitsForTheNodesAndIsThenMeasured(@TempDir Path folder) {
        assumeTrue(Files.exists(Path.of("/usr/bin/mpicc.openmpi")), "Open MPI is not installed");
        String launcher = "mpirun --allow-run-as-root --oversubscribe";
        try (TestService service = TestService.start(
                1, Map.of("dryrack.mpi.launcher", launcher, "dryrack.mpi.directory", folder.toString()))) {
            // As another worker's launch would.
            String id = service.bean(ClusterLock.class).holding(() -> {}, () -> {
                String submitted = service.submit(JOB);
                await().during(Duration.ofSeconds(3))
                        .until(() -> service.get("jobs/" + submitted)
                                        .ok()
                                        .at("/progress/done")
                                        .asInt()
                                == 0);
                return submitted;
            });

            assertThat(service.awaitEnd(id).get("source").asString()).isEqualTo("measured");
            JsonNode result = service.get("jobs/" + id + "/result").ok();
            assertThat(result.at("/points/0/metrics/meanTime").asDouble()).isPositive();
            assertThat(result.at("/points/1/error").asString())
                    .as("there is only one host")
                    .contains("Its last lines");
            assertThat(result.at("/provenance/details/launcher").asString()).isEqualTo(launcher);
            assertThat(result.at("/provenance/details/library").asString()).startsWith("Open MPI");
            assertThat(result.at("/provenance/details/hosts").asString()).isNotBlank();
        }
    }
}
