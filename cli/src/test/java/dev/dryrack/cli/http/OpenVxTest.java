package dev.dryrack.cli.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.cli.TestService;
import dev.dryrack.cli.TestService.Reply;
import dev.dryrack.schema.Json;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class OpenVxTest {
    private static final String GRAPH = """
            data in = image:2,2,U008:READ,frame.u8
            data out = image:2,2,U008
            node org.khronos.openvx.not in out
            """;

    private final TestService service = TestService.shared();

    @Test
    void aConvertedGraphRunsOnAnUploadedPicture() {
        JsonNode spec = service.post("conversions/gdf", GRAPH).ok().get("spec");
        JsonNode file = service.post("files", "P2 2 2 255 255 254 253 252").ok().get("id");
        ((ObjectNode) spec.at("/inputs/0")).set("file", file).remove("pattern");

        String job = service.run(Json.object()
                .put("kind", "openvx")
                .put("machine", "mppa2-bostan")
                .set("spec", spec));

        String artifacts = "jobs/" + job + "/points/0/artifacts/";
        assertThat(service.get(artifacts + "out.raw").body()).containsExactly(0, 1, 2, 3);
        assertThat(service.get(artifacts + "out.png").header("Content-Type")).isEqualTo("image/png");
        assertThat(service.get(artifacts + "trace.json").text()).contains("DMA get");
    }

    @Test
    void aKernelThatCannotBeConvertedIsNamedWithItsLine() {
        Reply reply = service.post("conversions/gdf", GRAPH.replace(".not", ".accumulate"));

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.json().at("/errors/0/detail").asString())
                .startsWith("line 3")
                .contains("accumulate");
    }
}
