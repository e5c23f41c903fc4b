package dev.dryrack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ImportCommandTest {
    private static final String LOG =
            "# OSU MPI Allreduce Latency Test\r\n# Size  Avg Latency(us)\r\n8  4.50\r\n1024  9.25\r\n2048 oops\r\n";

    private final TestService service = TestService.shared();

    @Test
    void anImportedJobKeepsItsLogAndItsRequestSimulatesTheSamePoints(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("osu.txt"), LOG);
        Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2026-03-01T22:15:00Z")));
        Invocation imported = Invocation.of(
                "import",
                file,
                "--nodes",
                4,
                "--ranks-per-node",
                1,
                "--label",
                "site:a,b",
                "--format",
                "json",
                "--server",
                service.url());
        JsonNode job = imported.json().at("/items/0");
        String id = job.get("id").asString();
        String simulated = service.run(((ObjectNode) job.get("request")).put("machine", "generic-cluster"));
        JsonNode comparison =
                service.get("comparisons?jobs=" + id + "," + simulated).ok();

        assertThat(imported.err()).contains("line 5");
        assertThat(job.get("name").asString()).isEqualTo("osu.txt: OSU allreduce on 4 nodes");
        assertThat(job.at("/details/measuredAt").asString()).isEqualTo("2026-03-01T22:15:00Z");
        assertThat(job.get("source").asString()).isEqualTo("imported");
        assertThat(job.at("/labels/site").asString()).isEqualTo("a,b");
        assertThat(service.get("jobs/" + id + "/log").text()).isEqualTo(LOG);
        assertThat(service.get("jobs/" + id + "/points/1")
                        .ok()
                        .at("/spec/bytes")
                        .asInt())
                .isEqualTo(1024);
        assertThat(comparison.at("/metric/name").asString()).isEqualTo("meanTime");
        assertThat(comparison.get("rows"))
                .hasSize(2)
                .allMatch(row -> row.at("/ratios/1").isNumber());
        assertThat(comparison.get("differences").findValuesAsString("path"))
                .contains("source", "machine")
                .noneMatch(path -> path.startsWith("overrides"));
    }

    @Test
    void aBodyThatClaimsToBeAFormIsStillTheLog() {
        assertThat(service.post(
                                "imports?nodes=2&ranksPerNode=1",
                                LOG,
                                "Content-Type",
                                "application/x-www-form-urlencoded")
                        .status())
                .isEqualTo(201);
        assertThat(service.post("imports", LOG).json().at("/errors/0/pointer").asString())
                .isEqualTo("/nodes");
    }
}
