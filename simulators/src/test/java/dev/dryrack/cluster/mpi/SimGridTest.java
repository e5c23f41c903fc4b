package dev.dryrack.cluster.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.kind.Outcome;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Flow fidelity against the answers of SimGrid 3.32, which adds 16 bytes to each message. */
class SimGridTest {
    static Stream<JsonNode> cases() throws IOException {
        try (InputStream in = SimGridTest.class.getResourceAsStream("/mpi/simgrid.json")) {
            return Json.parse(in.readAllBytes()).valueStream();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void agrees(JsonNode known) {
        String network =
                "'network': {'headerBytes': 16, 'topology': %s, 'link': {'bandwidth': '%s GB/s', 'latency': '%s us'}}"
                        .formatted(known.get("topology"), known.get("gigabytesPerSecond"), known.get("latencyUs"));
        String spec = known.get("spec").toString().replaceAll("[{}]", "");

        Outcome outcome = Jobs.run(Jobs.cluster(Jobs.IDEAL, network), spec + ", 'fidelity': 'flow'");

        for (String metric : known.get("expected").propertyNames()) {
            assertThat(outcome.metric(metric))
                    .isCloseTo(known.get("expected").get(metric).asDouble(), withinPercentage(0.1));
        }
    }
}
