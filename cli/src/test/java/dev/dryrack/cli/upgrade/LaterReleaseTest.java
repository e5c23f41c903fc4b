package dev.dryrack.cli.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.dryrack.cli.TestService;
import dev.dryrack.cli.http.Requests;
import dev.dryrack.db.TestDatabase;
import dev.dryrack.registry.Kinds;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

/** What a later catalogue and a later model must not do to what users have stored. */
class LaterReleaseTest {
    @Test
    void aSavedMachineKeepsANameThatTheCatalogueTakes() {
        String database = TestDatabase.create();
        String variant =
                "{\"name\": \"%s\", \"base\": \"%s\", \"overrides\": {\"network\": {\"link\": {\"bandwidth\": \"8 Gb/s\"}}}}";
        String queued;
        try (TestService earlier = TestService.start(database, 0, Map.of())) {
            assertThat(earlier.post("machines", variant.formatted("ideal-cluster", "ideal-cluster"))
                            .status())
                    .isEqualTo(400);
            earlier.post("machines", variant.formatted("mine", "ideal-cluster")).ok();
            queued = earlier.submit(Requests.ring("{\"machine\": \"mine\"}"));
            earlier.bean(JdbcClient.class).sql("""
                update machines set name = 'ideal-cluster', body = replace(body::text, '"mine"', '"ideal-cluster"')::json;
                update jobs set request = replace(request::text, 'mine', 'ideal-cluster')::json,
                    machines = replace(machines::text, 'mine', 'ideal-cluster')::json""").update();
        }
        try (TestService later = TestService.start(database, 1, Map.of())) {
            // Each of 14 steps takes 1 us, and 1,024 bytes at 1,000 a microsecond.
            later.awaitEnd(queued);
            assertThat(time(later, queued)).isCloseTo(14 * 2.024, within(1e-6));
            assertThat(time(later, later.run(Requests.ring()))).isCloseTo(14 * 2.024, within(1e-6));
            assertThat(time(later, later.run(Requests.ring("{\"machine\": \"catalogue:ideal-cluster\"}"))))
                    .isCloseTo(Requests.ringTime(8, 8192), within(1e-6));
            assertThat(later.post("machines", variant.formatted("ideal-cluster", "catalogue:ideal-cluster"))
                            .ok()
                            .get("version")
                            .asInt())
                    .isEqualTo(2);
            assertThat(later.get("machines").ok().findValuesAsString("name"))
                    .containsOnlyOnce("ideal-cluster", "catalogue:ideal-cluster");
        }
    }

    @Test
    void anOlderJobsTraceOpensAndSaysWhichModelMadeIt() {
        TestService service = TestService.shared();
        String current = "jobs/" + service.run(Requests.ring()) + "/points/0";
        String id = service.run(Requests.ring());
        String older = "jobs/" + id + "/points/0";
        service.bean(JdbcClient.class)
                .sql("update jobs set model_version = '0' where id = ?::uuid")
                .param(id)
                .update();

        TestService.Reply trace = service.get(older + "/artifacts/trace.json");

        assertThat(trace.ok().get("traceEvents")).isNotEmpty();
        assertThat(trace.header("Dryrack-Remade-By-Model")).isEqualTo(Kinds.MODEL_VERSION);
        assertThat(service.get(older).ok().get("artifactsNote").asString()).contains("version 0", "trace.json");
        assertThat(service.get(current + "/artifacts/trace.json").header("Dryrack-Remade-By-Model"))
                .isNull();
        assertThat(service.get(current).ok().hasNonNull("artifactsNote")).isFalse();
    }

    private static double time(TestService service, String id) {
        return service.get("jobs/" + id + "/result")
                .ok()
                .at("/points/0/metrics/time")
                .asDouble();
    }
}
