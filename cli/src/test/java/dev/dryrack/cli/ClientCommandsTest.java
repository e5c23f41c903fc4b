package dev.dryrack.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The commands wait for as long as a job takes, so a stuck queue has to be made to fail. */
@Timeout(180)
class ClientCommandsTest {
    @TempDir
    Path folder;

    private static Invocation dryrack(Object... arguments) {
        return Invocation.with(Map.of("DRYRACK_SERVER", TestService.shared().url()), arguments);
    }

    @Test
    void submitPrintsWhatRunDoes() throws IOException {
        Path job = RingJob.write(folder, "{\"sweep\": {\"spec.nodes\": [2, 3], \"spec.bytes\": [\"1 KiB\", 25000]}}");

        Invocation submit = dryrack("submit", job);

        assertThat(submit.exit()).as(submit.err()).isZero();
        assertThat(submit.err()).contains("4/4 succeeded");
        assertThat(submit.out()).isEqualTo(Invocation.of("run", job).out());
        assertThat(dryrack("submit", job, "--wait", "--format", "csv").out())
                .isEqualTo(Invocation.of("run", job, "--format", "csv").out());
    }

    @Test
    void aResultComesWholeHoweverManyPagesItHas() throws IOException {
        Path job = RingJob.write(folder, "{\"sweep\": {\"spec.bytes\": {\"from\": 1, \"to\": 1200, \"step\": 1}}}");
        String id = dryrack("submit", job, "--no-wait").out().strip();

        JsonNode points =
                dryrack("result", id, "--wait", "--format", "json").json().get("points");

        assertThat(points.valueStream().map(point -> point.get("index").asInt()))
                .isEqualTo(IntStream.range(0, 1200).boxed().toList());
    }

    @Test
    void aMachineFileIsSavedFirst() throws IOException {
        RingJob.writeSlowMachine(folder.resolve("slow.json"), "slow & steady");
        Path job = RingJob.write(folder, "{\"machine\": \"slow.json\"}");

        assertThat(dryrack("submit", job, "--format", "json")
                        .json()
                        .at("/points/0/metrics/time")
                        .asDouble())
                .isCloseTo(6, within(1e-9));
        assertThat(dryrack("machines", "--save", folder.resolve("slow.json"))
                        .out()
                        .strip())
                .isEqualTo("slow & steady@2");
        assertThat(dryrack("machines").out()).contains("ideal-cluster", "slow & steady");
        assertThat(dryrack("machines", "slow & steady@1").json().get("version").asInt())
                .isOne();
    }

    @Test
    void jobsAreFilteredAndCancelled() throws IOException {
        Path job = RingJob.write(folder, """
                {"name": "a long one", "labels": {"by": "cli & co"}, "spec": {"nodes": 1024},
                 "sweep": {"spec.bytes": {"from": 1024, "to": "5000 KiB", "step": 1024}}}""");
        String id = dryrack("submit", job, "--no-wait").out().strip();

        assertThat(dryrack("cancel", id).out()).startsWith(id + " cancelled");
        assertThat(dryrack("jobs", "--label", "by:cli & co").out())
                .hasLineCount(3)
                .contains(id, "a long one");
        assertThat(dryrack("jobs", "--label", "by:cli & co", "--state", "succeeded")
                        .out())
                .doesNotContain(id);
        assertThat(dryrack("result", id).exit()).isEqualTo(2);
    }

    @Test
    void exitCodesTellAVerdictFromAnError() throws IOException {
        assertThat(dryrack("submit", RingJob.write(folder, "{\"require\": {\"time\": {\"max\": \"3 us\"}}}"))
                        .exit())
                .isOne();

        Invocation refused = dryrack("submit", RingJob.write(folder, "{\"spec\": {\"algorithm\": \"rung\"}}"));
        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).hasLineCount(1).contains("/spec/algorithm", "ring");
        assertThat(dryrack("result", "nonsense").exit()).isEqualTo(2);
    }
}
