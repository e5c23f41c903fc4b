package dev.dryrack.cli.http;

import static dev.dryrack.cli.http.Requests.ring;
import static dev.dryrack.cli.http.Requests.ringSweep;
import static dev.dryrack.cli.http.Requests.ringTime;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.dryrack.cli.TestService;
import dev.dryrack.cli.TestService.Reply;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class JobsTest {
    private final TestService service = TestService.shared();
    private final String unique = UUID.randomUUID().toString();

    @Test
    void aJobGoesThroughTheQueueToAnExplainedPoint() {
        Reply accepted = service.post("jobs", ring());
        String id = accepted.json().get("id").asString();
        service.awaitEnd(id);
        JsonNode result = service.get("jobs/" + id + "/result").ok();
        JsonNode point = service.get("jobs/" + id + "/points/0").ok();

        assertThat(accepted.status()).isEqualTo(202);
        assertThat(accepted.header("Location")).isEqualTo("/api/v1/jobs/" + id);
        assertThat(result.at("/points/0/metrics/time").asDouble()).isCloseTo(ringTime(8, 8192), within(1e-6));
        assertThat(result.at("/metrics/time/better").asString()).isEqualTo("lower");
        assertThat(result.at("/provenance/machines/0").asString()).isEqualTo("ideal-cluster@1");
        assertThat(point.get("breakdown")
                        .valueStream()
                        .mapToDouble(share -> share.get("time").asDouble())
                        .sum())
                .isCloseTo(ringTime(8, 8192), within(1e-6));
        assertThat(point.at("/machine/network/link/latency").asString()).isEqualTo("0.5 us");
        assertThat(service.get("jobs/" + id + "/points/0/artifacts/trace.json")
                        .ok()
                        .get("traceEvents"))
                .isNotEmpty();
        assertThat(service.get("jobs/" + id + "/points/0/artifacts/trace.jsn").status())
                .isEqualTo(404);
        assertThat(service.get("jobs/" + id + "/points/1").status()).isEqualTo(404);
    }

    @Test
    void aSweepComesBackWholeInPagesAndAsCsv() {
        String id = service.run(ringSweep(2, 2500).set("require", Json.parse("{\"time\": {\"min\": \"2.03 us\"}}")));
        List<Integer> indices = new ArrayList<>();
        JsonNode page;
        String cursor = "";
        do {
            page = service.get("jobs/" + id + "/result?limit=1000&cursor=" + cursor)
                    .ok();
            page.get("points").forEach(point -> indices.add(point.get("index").asInt()));
            cursor = page.get("next").asString();
        } while (!page.get("next").isNull());

        assertThat(indices).isEqualTo(IntStream.range(0, 2500).boxed().toList());
        // 128 and 256 bytes take 2.01024 and 2.02048 us.
        assertThat(page.at("/summary/unmet")).isEqualTo(Json.parse("[0, 1]"));
        assertThat(service.get("jobs/" + id + "/result?format=csv").text().lines())
                .hasSize(2501)
                .last()
                .asString()
                .startsWith("2499,320000,");
    }

    @Test
    void waitingGivesTheFinishedJobAndEventsEndWithIt() {
        Reply reply = service.post("jobs", ring(), "Prefer", "respond-async, wait=60");

        assertThat(reply.status()).isEqualTo(200);
        assertThat(reply.json().get("state").asString()).isEqualTo("succeeded");
        assertThat(service.get("jobs/" + service.submit(ringSweep(64, 200)) + "/events")
                        .text()
                        .strip())
                .endsWith("{\"state\":\"succeeded\",\"progress\":{\"done\":200,\"total\":200}}");
    }

    @Test
    void anIdempotencyKeyMakesOneJobEvenInARace() {
        Set<String> ids = IntStream.range(0, 8)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> service.post("jobs", ring(), "Idempotency-Key", unique),
                        task -> new Thread(task).start()))
                .toList()
                .stream()
                .map(reply -> reply.join().ok().get("id").asString())
                .collect(Collectors.toSet());

        assertThat(ids).hasSize(1);
        assertThat(service.post("jobs", ring("{\"name\": \"other\"}"), "Idempotency-Key", unique)
                        .status())
                .isEqualTo(422);
    }

    @Test
    void anExampleThatNamesAFileRunsAsItIsListed() {
        JsonNode replay = service.get("examples")
                .ok()
                .path("items")
                .valueStream()
                .filter(example -> example.path("id").asString().equals("replay-solver"))
                .findAny()
                .orElseThrow();

        assertThat(service.awaitEnd(service.submit(replay.path("request")))
                        .path("state")
                        .asString())
                .isEqualTo("succeeded");
    }

    @Test
    void listsFilterAndPageNewestFirst() {
        List<String> ids = Stream.of("a,b", "a,b", "c", "a,b")
                .map(value -> service.run(ring().put("name", "100%_" + unique + value)
                        .set("labels", Json.object().put(unique, value))))
                .toList();
        JsonNode first = service.get("jobs?limit=2&label=" + unique + ":a,b").ok();
        JsonNode second = service.get("jobs?limit=2&label=" + unique + ":a,b&cursor="
                        + first.get("next").asString())
                .ok();

        assertThat(idsOf(first)).containsExactly(ids.get(3), ids.get(1));
        assertThat(idsOf(second)).containsExactly(ids.get(0));
        assertThat(second.get("next").isNull()).isTrue();
        assertThat(idsOf(service.get(
                                "jobs?state=succeeded&source=simulated&kind=mpi-collective&machine=ideal-cluster&owner=local&q=%25_"
                                        + unique + "C")
                        .ok()))
                .containsExactly(ids.get(2));
        assertThat(idsOf(service.get("jobs?state=failed&q=" + unique).ok())).isEmpty();
    }

    @Test
    void aStoredRequestCanBeSubmittedAgainAndADeletedJobIsGone() {
        String id = service.run(ringSweep(4, 3));
        JsonNode request = service.get("jobs/" + id).ok().get("request");

        assertThat(request.get("sweep").isArray()).isTrue();
        assertThat(service.post("jobs/preview", request).ok().get("points").asInt())
                .isEqualTo(3);
        assertThat(service.post("jobs/" + id + "/cancel", null)
                        .ok()
                        .get("state")
                        .asString())
                .isEqualTo("succeeded");
        assertThat(service.call("DELETE", "jobs/" + id, null).status()).isEqualTo(204);
        assertThat(service.get("jobs/" + id + "/result").status()).isEqualTo(404);
    }

    @Test
    void aBadRequestGetsAProblemAndStoresNothing() {
        Reply reply =
                service.post("jobs", ring("{\"spec\": {\"ranksPerNod\": 2}}").put("name", unique));

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.header("Content-Type")).startsWith("application/problem+json");
        assertThat(reply.json().at("/errors/0/pointer").asString()).isEqualTo("/spec/ranksPerNod");
        assertThat(reply.json().at("/errors/0/detail").asString()).contains("\"ranksPerNode\"");
        assertThat(idsOf(service.get("jobs?q=" + unique).ok())).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "jobs?limit=0,400", "jobs?limit=1001,400", "jobs?limit=x,400", "jobs?state=done,400", "jobs?stat=failed,400",
        "jobs?cursor=x,400", "jobs?q=%00,400", "jobs?q=%ff,400", "jobs?label=x,400", "jobs/nonsense,404",
        "jobs/nonsense/events,404", "machines/nonsense,404", "machines/ideal-cluster@2000,404", "nowhere,404"
    })
    void badQueriesAreProblemsToo(String path, int status) {
        Reply reply = service.get(path);

        assertThat(reply.status()).as(reply::text).isEqualTo(status);
        assertThat(reply.json().get("status").asInt()).isEqualTo(status);
    }

    @Test
    void aJobKeepsTheMachineVersionThatItWasAcceptedWith() {
        String machine =
                "{\"name\": \"%s\", \"base\": \"ideal-cluster\", \"overrides\": {\"network\": {\"link\": {\"latency\": \"%s\"}}}}";
        service.post("machines", machine.formatted(unique, "1 us")).ok();
        String id = service.run(ring().put("machine", unique));
        JsonNode second =
                service.post("machines", machine.formatted(unique, "2 us")).ok();

        assertThat(second.get("version").asInt()).isEqualTo(2);
        assertThat(service.get("jobs/" + id + "/points/0")
                        .ok()
                        .at("/machine/network/link/latency")
                        .asString())
                .isEqualTo("1 us");
        assertThat(service.post("machines", second).ok().get("version").asInt()).isEqualTo(3);
        assertThat(service.get("machines?owner=local&limit=1000")
                        .ok()
                        .get("items")
                        .findValuesAsString("name"))
                .containsOnlyOnce(unique)
                .doesNotContain("ideal-cluster");
        assertThat(service.post("machines", machine.formatted("ideal-cluster", "1 us"))
                        .status())
                .isEqualTo(400);
    }

    private static List<String> idsOf(JsonNode page) {
        return page.get("items")
                .valueStream()
                .map(job -> job.get("id").asString())
                .toList();
    }
}
