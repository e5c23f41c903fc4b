package dev.dryrack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class CalibrateCommandTest {
    private final TestService service = TestService.shared();

    @Test
    void savesOneVersionEachTimeAndHoldsOnToItsMeasurements() {
        String log = "# OSU MPI Latency Test\n# Size Latency (us)\n8 5.00\n1024 6.00\n65536 60.00\n1048576 900.00\n";
        String measured = service.post("imports", log).ok().at("/items/0/id").asString();
        String name = UUID.randomUUID().toString();

        assertThat(Invocation.of("calibrate", measured, "--name", name, "--server", service.url())
                        .out())
                .startsWith("Saved " + name + "@1")
                .contains("network.link.bandwidth");
        assertThat(Invocation.of(
                                "calibrate",
                                measured,
                                "--name",
                                name,
                                "--machine",
                                name,
                                "--format",
                                "json",
                                "--server",
                                service.url())
                        .json()
                        .get("machine")
                        .asString())
                .isEqualTo(name + "@2");
        String predicted =
                service.run(((ObjectNode) service.get("jobs/" + measured).ok().get("request")).put("machine", name));
        assertThat(service.get("comparisons?tolerance=0.001&jobs=" + measured + "," + predicted)
                        .ok()
                        .get("verdict")
                        .asString())
                .isEqualTo("same");
        assertThat(service.call("DELETE", "jobs/" + measured, null).status()).isEqualTo(409);
        assertThat(Invocation.of("calibrate", measured, "--name", "generic-cluster", "--server", service.url())
                        .err())
                .contains("/spec/name");
        assertThat(Invocation.of("calibrate", "nonsense", "--name", name, "--server", service.url())
                        .err())
                .contains("/spec/jobs/0");
    }
}
