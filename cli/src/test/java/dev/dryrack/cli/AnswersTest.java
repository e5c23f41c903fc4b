package dev.dryrack.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Goals, sensitivity, studies and reports, through a server and without one. */
class AnswersTest {
    private static final TestService SERVICE = TestService.shared();
    private static final String SEARCH = """
            {"name": "<i>a</i>", "description": "<script>", "require": {"time": {"max": "%s"}},
             "sweep": {"overrides.network.link.bandwidth": ["50 Gb/s", "100 Gb/s", "200 Gb/s"]},
             "goal": {"minimize": "overrides.network.link.bandwidth"}}""";

    @TempDir
    Path folder;

    private static Invocation dryrack(Object... arguments) {
        return Invocation.with(Map.of("DRYRACK_SERVER", SERVICE.url()), arguments);
    }

    private Path search(String limit) throws IOException {
        return RingJob.write(folder, SEARCH.formatted(limit));
    }

    @Test
    void theAnswerLeadsAndDecidesTheExitCode() throws IOException {
        for (String command : List.of("run", "submit")) {
            Invocation met = dryrack(command, search("5 us"));
            Invocation missed = dryrack(command, search("1 us"));

            assertThat(met.out()).startsWith("The lowest network.link.bandwidth that meets the requirements is at #1");
            assertThat(met.exit()).isZero();
            assertThat(missed.out()).startsWith("No point meets the requirements. The nearest miss is #2");
            assertThat(missed.exit()).isEqualTo(1);
        }
    }

    @Test
    void reportsStandAloneAndKeepUsersTextAsText() throws IOException {
        String id = SERVICE.run(Files.readString(search("5 us")));

        assertThat(List.of(
                        dryrack("run", search("5 us"), "--format", "html"),
                        dryrack("result", id, "--format", "html"),
                        dryrack("compare", id, id, "--format", "html")))
                .allSatisfy(report -> assertThat(report.out())
                        .as(report.err())
                        .contains("<svg", "&lt;i&gt;a&lt;/i&gt;", "nine in ten", "ideal-cluster@", "25000")
                        .doesNotContain("<i>", "<script", "src=", "href="));
    }

    @Test
    void sensitivityIsTheSameForAStoredJobAndItsFile() throws IOException {
        Path file = search("5 us");
        String id = SERVICE.run(Files.readString(file));
        JsonNode stored = dryrack("sensitivity", id, "--point", 2, "--format", "json")
                .json()
                .get("points");

        // At 200 Gb/s a step is 1 us of latency and 0.5 us of bytes.
        assertThat(stored.at("/0/params/parameter").asString()).isEqualTo("/network/link/latency");
        assertThat(stored.at("/0/metrics/elasticity").asDouble()).isCloseTo(2.0 / 3, within(1e-3));
        assertThat(dryrack("sensitivity", file, "--point", 2, "--format", "json")
                        .json()
                        .get("points"))
                .isEqualTo(stored);
        assertThat(dryrack("sensitivity", id, "--point", 3).err()).contains("expected 0 to 2");
        assertThat(SERVICE.call("DELETE", "jobs/" + id, null).status()).isEqualTo(204);
    }

    @Test
    void aStudyIsAJobWithAReport() {
        String id = SERVICE.run("{\"kind\": \"study\", \"spec\": {\"paper\": \"neuwirth\"}}");

        assertThat(dryrack("result", id, "--format", "html").out())
                .contains("Up to 47%", "<svg", "assumed")
                .isEqualTo(dryrack("study", "neuwirth", "--format", "html").out());
    }
}
