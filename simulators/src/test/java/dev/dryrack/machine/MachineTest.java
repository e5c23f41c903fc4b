package dev.dryrack.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.schema.Json;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class MachineTest {
    private static final Machine MACHINE = Machine.fromJson(Json.parse("""
            {"name": "m", "type": "t", "link": {"bandwidth": "1 GB/s", "latency": "1 us"},
             "sources": {"/link": {"known": "assumed", "source": "a guess"}}}"""));

    @Test
    void anOverriddenValueLosesItsSourceAndItsNeighbourKeepsIt() {
        Machine faster = MACHINE.with((ObjectNode) Json.parse("{\"link\": {\"bandwidth\": \"2 GB/s\"}}"));

        assertThat(MACHINE.sourceOf("/link/bandwidth")).isPresent();
        assertThat(faster.sourceOf("/link/bandwidth")).isEmpty();
        assertThat(faster.sourceOf("/link/latency")).contains(new Source(Source.Known.ASSUMED, "a guess"));
    }

    @Test
    void readsWhatItWrites() {
        assertThat(Machine.fromJson(MACHINE.toJson())).isEqualTo(MACHINE);
    }
}
