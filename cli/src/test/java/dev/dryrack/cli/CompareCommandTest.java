package dev.dryrack.cli;

import static dev.dryrack.cli.http.Requests.ringSweep;
import static dev.dryrack.cli.http.Requests.ringTime;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.dryrack.schema.Json;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CompareCommandTest {
    private static final TestService SERVICE = TestService.shared();
    private static final String REFERENCE = SERVICE.run(ringSweep(2, 3).put("name", "a|b *c*"));
    private static final String SLOWER = SERVICE.run(
            ringSweep(2, 3).set("overrides", Json.parse("{\"network\": {\"link\": {\"latency\": \"1 us\"}}}")));

    private static Invocation dryrack(Object... arguments) {
        return Invocation.with(Map.of("DRYRACK_SERVER", SERVICE.url()), arguments);
    }

    @Test
    void theExitCodeIsTheVerdict() {
        assertThat(dryrack("compare", REFERENCE, SLOWER).exit()).isEqualTo(1);
        assertThat(dryrack("compare", SLOWER, REFERENCE).exit()).isZero();
        assertThat(dryrack("compare", REFERENCE, SLOWER, "--tolerance", 1).exit())
                .isZero();
        assertThat(dryrack("compare", REFERENCE, SERVICE.run(ringSweep(16, 2))).exit())
                .isEqualTo(2);
        assertThat(dryrack("compare", REFERENCE, SLOWER, "--metric", "tim").err())
                .contains("did you mean \"time\"");
    }

    @Test
    void markdownNamesWhatDiffersAndKeepsNamesAsText() {
        assertThat(dryrack("compare", REFERENCE, SLOWER, "--format", "markdown").out())
                .startsWith("### Dryrack: worse")
                .contains(
                        "| a\\|b \\*c\\* |",
                        "| overrides.network.link.latency | 0.5 us | 1 us |",
                        "| 128 B | 2.0102 | 4.0102 | 1.995 |");
    }

    @Test
    void aBaselineStandsForItsJobAndKeepsItFromDeletion() {
        String name = UUID.randomUUID().toString();
        String job = SERVICE.run(ringSweep(2, 3));

        assertThat(dryrack("baseline", name, job).exit()).isZero();
        assertThat(dryrack("compare", "baseline:" + name, SLOWER, "--format", "json")
                        .json()
                        .at("/jobs/0/id")
                        .asString())
                .isEqualTo(job);
        assertThat(SERVICE.call("DELETE", "jobs/" + job, null).text()).contains("409", "baseline:" + name);
        assertThat(SERVICE.call("DELETE", "baselines/" + name, null).status()).isEqualTo(204);
        assertThat(SERVICE.call("DELETE", "jobs/" + job, null).status()).isEqualTo(204);
    }

    @Test
    void exportsForBencherAndGithub() {
        JsonNode bencher =
                SERVICE.get("jobs/" + REFERENCE + "/result?format=bmf").ok();
        JsonNode github =
                SERVICE.get("jobs/" + REFERENCE + "/result?format=github").ok();

        assertThat(bencher.get("a|b *c* spec.bytes=128").at("/latency/value").asDouble())
                .isCloseTo(1000 * ringTime(2, 128), within(1e-6));
        assertThat(github).hasSize(3);
        assertThat(github.at("/2/value").asDouble()).isCloseTo(ringTime(2, 384), within(1e-9));
        assertThat(github.at("/2/unit").asString()).isEqualTo("us");
    }

    @Test
    void chartsGetASample() {
        assertThat(SERVICE.get("jobs/" + REFERENCE + "/result?sample=2")
                        .ok()
                        .get("points")
                        .findValuesAsString("index"))
                .containsExactly("0", "2");
        assertThat(SERVICE.get("comparisons?sample=2&jobs=" + REFERENCE + "," + SLOWER)
                        .ok()
                        .get("rows"))
                .hasSize(2);
    }
}
