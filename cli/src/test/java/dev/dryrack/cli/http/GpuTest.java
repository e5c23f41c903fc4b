package dev.dryrack.cli.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.dryrack.cli.TestService;
import dev.dryrack.cli.TestService.Reply;
import dev.dryrack.schema.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class GpuTest {
    private static final String TABLE = """
                  GPU0  GPU1  CPU Affinity
            GPU0   X    NV4   0-31
            GPU1  NV4    X    0-31
            """;

    private final TestService service = TestService.shared();

    @Test
    void aPastedTopologyDecidesACopy() {
        JsonNode overrides = service.post("conversions/nvidia-topo?base=pcie4-server", TABLE)
                .ok()
                .get("overrides");
        ObjectNode request = Json.object()
                .put("kind", "gpu-p2p")
                .put("machine", "pcie4-server")
                .set("overrides", overrides);
        request.putObject("spec")
                .put("source", "gpu0")
                .put("destination", "gpu1")
                .put("bytes", "8 GiB");

        JsonNode point =
                service.get("jobs/" + service.run(request) + "/points/0").ok();

        assertThat(point.at("/metrics/bandwidth").asDouble()).isCloseTo(4 * 25 * 0.918, within(0.1));
        assertThat(point.get("bottleneck").asString()).contains("NVLink gpu0 to gpu1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ideal-cluster", "h100", "hgx-h10"})
    void aBaseWithoutGpusIsRefused(String base) {
        Reply reply = service.post("conversions/nvidia-topo?base=" + base, TABLE);

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.json().at("/errors/0/detail").asString()).contains("hgx-h100");
    }
}
