package dev.dryrack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.cli.http.Requests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Text stays text, and a limit is met with words. */
class MessagesTest {
    private final TestService service = TestService.shared();

    @Test
    void aTerminalIsSentNoEscapeFromAFileOrItsName(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("job.json"),
                Requests.ring("{\"spec\": {\"\\u001b[2J\": 1}}").toString());

        assertThat(Invocation.of("run", file).err()).contains("[2J").doesNotContain("\033");
        assertThat(Invocation.of("run", "\033[2J.json").err()).contains("[2J").doesNotContain("\033");
    }

    @Test
    void anArgumentThatTheLocaleCouldNotDecodeIsRefused() {
        Invocation refused = Invocation.of("baseline", "J\uFFFD\uFFFDrgen", "latest", "--server", service.url());

        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains("UTF-8");
    }

    @Test
    void aThousandIdsAreComparedAndTooManyGetAProblem() {
        String id = service.run(Requests.ring());

        assertThat(service.get("comparisons?jobs=" + (id + ",").repeat(1000))
                        .ok()
                        .get("verdicts"))
                .hasSize(1000);
        TestService.Reply refused = service.get("comparisons?jobs=" + (id + ",").repeat(1400));
        assertThat(refused.header("Content-Type")).startsWith("application/problem+json");
        assertThat(refused.json().get("detail").asString()).contains("48 KiB");
    }

    @Test
    void aSweptRateIsAlsoAPlainNumberInCsv() {
        String id = service.run(
                Requests.ring("{\"sweep\": {\"overrides.network.link.bandwidth\": [\"200 Gb/s\", \"50 GB/s\"]}}"));

        assertThat(service.get("jobs/" + id + "/result?format=csv")
                        .text()
                        .lines()
                        .map(row -> row.substring(row.lastIndexOf(',') + 1)))
                .containsExactly("overrides.network.link.bandwidth (GB/s)", "25", "50");
    }
}
