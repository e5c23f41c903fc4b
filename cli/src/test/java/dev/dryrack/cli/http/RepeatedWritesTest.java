package dev.dryrack.cli.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.cli.TestService;
import dev.dryrack.cli.TestService.Reply;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A write that is sent again under its key makes nothing more. */
class RepeatedWritesTest {
    private static final String TABLE = "# OSU MPI Latency Test\n# Size  Latency (us)\n8  1.25\n";

    private final TestService service = TestService.shared();
    private final String unique = UUID.randomUUID().toString();

    @Test
    void anImportGivesItsOwnJobsAgain() {
        String route = "imports?label=repeat:" + unique;

        List<Reply> replies = atOnce(route, TABLE + TABLE);
        Reply another = service.post(route, TABLE + TABLE, "Idempotency-Key", unique + "2");
        Reply late = service.post(route, TABLE + TABLE, "Idempotency-Key", unique);

        assertThat(replies).map(Reply::ok).containsOnly(late.ok());
        assertThat(late.ok().path("items"))
                .hasSize(2)
                .doesNotContainAnyElementsOf(another.ok().path("items"));
        assertThat(service.get("jobs?label=repeat:" + unique).ok().path("items"))
                .hasSize(4);
        assertThat(service.post(route, TABLE, "Idempotency-Key", unique).status())
                .isEqualTo(422);
        assertThat(service.post(route + "&name=x", TABLE + TABLE, "Idempotency-Key", unique)
                        .status())
                .isEqualTo(422);
    }

    @Test
    void aMachineGetsOneVersion() {
        String machine = """
                {"name": "%s", "base": "ideal-cluster"}""".formatted(unique);

        for (String route : List.of("machines?version=1", "machines")) {
            assertThat(atOnce(route, machine))
                    .map(reply -> reply.ok().path("version").asInt())
                    .containsOnly(1);
        }
        assertThat(service.post("machines", machine.replace("ideal", "generic"), "Idempotency-Key", unique)
                        .status())
                .isEqualTo(422);
        assertThat(service.get("machines/" + unique).ok().path("version").asInt())
                .isOne();
    }

    private List<Reply> atOnce(String route, String body) {
        List<CompletableFuture<Reply>> sent = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> service.post(route, body, "Idempotency-Key", unique), task -> new Thread(task).start()))
                .limit(6)
                .toList();
        return sent.stream().map(CompletableFuture::join).toList();
    }
}
