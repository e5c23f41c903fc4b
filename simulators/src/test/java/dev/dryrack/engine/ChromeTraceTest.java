package dev.dryrack.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ChromeTraceTest {
    @Test
    void namesItsRowsCountsInMicrosecondsAndSaysWhatItDropped() {
        ChromeTrace trace = new ChromeTrace(1);
        trace.span("node 0", "rank \"0\"", "send", 1, 3.5, Map.of("bytes", 8));
        assertThat(trace.isFull()).isFalse();
        trace.span("node 1", "rank 1", "dropped", 0, 1);

        JsonNode json = JsonMapper.shared().readTree(trace.toJson());
        assertThat(json.get("traceEvents")).hasSize(3);
        assertThat(json.at("/traceEvents/0/args/name").asString()).isEqualTo("node 0");
        assertThat(json.at("/traceEvents/1/args/name").asString()).isEqualTo("rank \"0\"");
        assertThat(json.at("/traceEvents/2/ts").asDouble()).isEqualTo(1);
        assertThat(json.at("/traceEvents/2/dur").asDouble()).isEqualTo(2.5);
        assertThat(json.at("/traceEvents/2/args/bytes").asInt()).isEqualTo(8);
        assertThat(json.at("/otherData/truncated").asString()).contains("first 1 ");
    }
}
