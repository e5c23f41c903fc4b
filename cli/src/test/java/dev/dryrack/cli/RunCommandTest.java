package dev.dryrack.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RunCommandTest {
    @TempDir
    Path folder;

    @Test
    void printsTheResultInEachFormat() throws IOException {
        Path job = RingJob.write(folder, "{}");

        Invocation table = Invocation.of("run", job);

        assertThat(table.exit()).isZero();
        assertThat(table.out()).containsPattern("\n0 +4(\\.00)? ").contains("simulated, for ideal-cluster@1");
        assertThat(Invocation.of("run", job, "--format", "json")
                        .json()
                        .at("/points/0/metrics/time")
                        .asDouble())
                .isCloseTo(4, within(1e-9));
        assertThat(Invocation.of("run", job, "--format", "CSV").out().lines())
                .hasSize(2)
                .first()
                .asString()
                .startsWith("index,time (us)");
    }

    @Test
    void aMachineMayBeAFileBesideTheJob() throws IOException {
        RingJob.writeSlowMachine(folder.resolve("machines/slow.json"), "slow");
        Path job = RingJob.write(folder, "{\"sweep\": {\"machine\": [\"machines/slow.json\", \"ideal-cluster\"]}}");

        JsonNode points = Invocation.of("run", job, "--format", "json").json().get("points");

        assertThat(points.at("/0/params/machine").asString()).isEqualTo("slow@1");
        assertThat(points.at("/0/metrics/time").asDouble()).isCloseTo(6, within(1e-9));
        assertThat(points.at("/1/metrics/time").asDouble()).isCloseTo(4, within(1e-9));
    }

    @Test
    void anUnmetRequirementExitsWithOne() throws IOException {
        assertThat(Invocation.of("run", RingJob.write(folder, "{\"require\": {\"time\": {\"max\": \"5 us\"}}}"))
                        .exit())
                .isZero();
        assertThat(Invocation.of("run", RingJob.write(folder, "{\"require\": {\"time\": {\"max\": \"3 us\"}}}"))
                        .exit())
                .isOne();
    }

    @Test
    void writesArtifacts() throws IOException {
        Invocation.of("run", RingJob.write(folder, "{}"), "--artifacts", folder.resolve("out"));

        assertThat(folder.resolve("out/0/trace.json")).content().contains("traceEvents");
    }

    @Test
    void badInputIsNamedAndExitsWithTwo() throws IOException {
        assertRefused(RingJob.write(folder, "{\"spec\": {\"nodes\": 0}}"), "/spec/nodes");
        assertRefused(RingJob.write(folder, "{\"machine\": \"gone.json\"}"), "no file " + folder.resolve("gone.json"));
        assertRefused(
                Files.writeString(folder.resolve("cut.json"), "{\n\"kind\": "), "cut.json: not valid JSON at line 2");
        assertRefused(folder, "Cannot read " + folder);
    }

    private static void assertRefused(Path job, String reason) {
        Invocation run = Invocation.of("run", job);
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).hasLineCount(1).contains(reason);
    }
}
