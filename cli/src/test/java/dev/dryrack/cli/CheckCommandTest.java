package dev.dryrack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class CheckCommandTest {
    /** On ideal-cluster a ping-pong takes 1 us and its bytes at 100 Gb/s. This one has 25 Gb/s. */
    private static final String LOG = """
            # OSU MPI Latency Test
            # Size  Latency (us)
            8  1.00
            1000000  321.00
            2000000  641.00
            4000000  1281.00
            """;

    @TempDir
    private Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void slowerExitsWithOneAndNamesTheCause() throws IOException {
        Invocation check = Invocation.of("check", write("osu.txt", LOG), "--machine", "ideal-cluster", "--points");
        assertThat(check.exit()).isEqualTo(1);
        assertThat(check.out())
                .contains("Possible cause 1: A slow network link", "Verdict: slower")
                .containsPattern("4000000 B +1281 +321 ");
    }

    @Test
    void theSampleLogsGiveTheVerdictsThatTheDocsPromise() {
        Invocation slow = Invocation.of("check", "../examples/logs/allreduce-slow.txt", "--machine", "hgx-h100");
        assertThat(Invocation.of("check", "../examples/logs/allreduce-healthy.txt", "--machine", "hgx-h100")
                        .out())
                .contains("Verdict: as expected");
        assertThat(slow.out()).contains("Possible cause 1: Traffic over TCP", "Verdict: slower");
    }

    @Test
    void theMachineMayBeAFileOrOverridden() throws IOException {
        String overrides = "{\"network\": {\"link\": {\"bandwidth\": \"25 Gb/s\"}}}";
        Path machine = write(
                "ours.json", "{\"name\": \"ours\", \"base\": \"ideal-cluster\", \"overrides\": " + overrides + "}");
        Path log = write("osu.txt", LOG);
        assertThat(Invocation.of("check", log, "--machine", machine).exit()).isZero();
        assertThat(Invocation.of("check", log, "--machine", "ideal-cluster", "--overrides", overrides)
                        .exit())
                .isZero();
    }

    @Test
    void whatCannotBeJudgedIsAnError() throws IOException {
        Path log = write("osu.txt", LOG);
        Invocation secondIsNoLog =
                Invocation.of("check", log, write("mail.txt", "Dear all"), "--machine", "ideal-cluster");
        assertThat(Invocation.of("check", log, "--machine", "a100").exit()).isEqualTo(2);
        assertThat(Invocation.of("check", log, "--machine", "hgx-h10").err()).contains("did you mean \"hgx-h100\"");
        assertThat(secondIsNoLog.exit()).as("the first is still slower").isOne();
        assertThat(secondIsNoLog.err()).contains("mail.txt", "found no table");
    }

    @Test
    void aServerGivesTheSameFindings() throws IOException {
        TestService service = TestService.shared();
        String imported = service.post("imports", LOG).json().at("/items/0/id").asString();
        ObjectNode request = Json.object().put("kind", "check").put("machine", "ideal-cluster");
        request.putObject("spec").putArray("jobs").add(imported);
        String id = service.run(request);
        JsonNode remote = service.get("jobs/" + id + "/result").ok();
        JsonNode local = Invocation.of("check", write("osu.txt", LOG), "--machine", "ideal-cluster", "--format", "json")
                .json();

        assertThat(remote.at("/summary/verdict").asString()).isEqualTo("slower");
        assertThat(remote.at("/summary/jobs/0/job").asString()).isEqualTo(imported);
        assertThat(remote.at("/summary/causes")).isEqualTo(local.at("/summary/causes"));
        assertThat(remote.get("points").findValues("metrics"))
                .hasSize(4)
                .isEqualTo(local.get("points").findValues("metrics"));
        assertThat(service.get("jobs/" + id + "/points/3")
                        .ok()
                        .at("/details/unit")
                        .asString())
                .isEqualTo("us");
        assertThat(service.get("jobs/" + id + "/result?format=csv").text()).contains("job", "spec.bytes", imported);
    }
}
