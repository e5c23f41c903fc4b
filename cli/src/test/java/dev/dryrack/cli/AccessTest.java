package dev.dryrack.cli;

import static dev.dryrack.cli.http.Requests.ring;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.cli.TestService.Reply;
import dev.dryrack.cli.http.Requests;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A service with access control on, small limits, and no worker, so that its jobs stay queued. */
class AccessTest {
    private static final String ADMIN = "a-secret-for-this-test";
    private static final Set<String> STORES_NOTHING =
            Set.of("convertHuggingFace", "previewJob", "convertGdf", "convertNvidiaTopo");
    private static TestService service;

    private record Route(String method, String path, String operation) {}

    @BeforeAll
    static void start() {
        service = TestService.start(
                0,
                Map.of(
                        "dryrack.access.admin-token", ADMIN,
                        "dryrack.access.hosts", "rack.example",
                        "dryrack.limits.queued-jobs", "3",
                        "dryrack.limits.body", "4KB",
                        "dryrack.limits.points", "10"));
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    private static Invocation asAdmin(Object... arguments) {
        return Invocation.with(Map.of("DRYRACK_SERVER", service.url(), "DRYRACK_TOKEN", ADMIN), arguments);
    }

    private static String[] bearer(String token) {
        return new String[] {"Authorization", "Bearer " + token};
    }

    private static String[] newToken(String owner, String role) {
        return bearer(asAdmin("token", "create", owner, "--role", role).out().strip());
    }

    private static List<Route> routes(String job, String name) {
        List<Route> routes = new ArrayList<>();
        service.get("/v3/api-docs")
                .ok()
                .get("paths")
                .forEachEntry((path, operations) -> operations.forEachEntry((method, operation) -> routes.add(new Route(
                        method.toUpperCase(Locale.ROOT),
                        path.replace("{id}", job).replace("{index}", "0").replace("{name}", name),
                        operation.get("operationId").asString()))));
        assertThat(routes).hasSizeGreaterThan(20);
        return routes;
    }

    @Test
    void everyRouteNeedsAToken() {
        for (Route route : routes(UUID.randomUUID().toString(), "x")) {
            assertThat(service.call(route.method(), route.path(), null).status())
                    .as(route.toString())
                    .isEqualTo(401);
            assertThat(service.call(route.method(), route.path(), null, bearer("wrong"))
                            .status())
                    .as(route.toString())
                    .isEqualTo(401);
        }
        assertThat(service.get("/actuator/prometheus").status()).isEqualTo(401);
        assertThat(Stream.of(
                        "/actuator/health",
                        "/actuator/health/readiness",
                        "/actuator/health/liveness",
                        "/swagger-ui/index.html"))
                .allMatch(path -> service.get(path).status() == 200);
    }

    @Test
    void aReaderReadsAndWritesNothing() {
        String[] reader = newToken("reader", "reader");
        for (Route route : routes(UUID.randomUUID().toString(), "x")) {
            boolean allowed = (route.method().equals("GET") && !route.path().contains("/tokens"))
                    || STORES_NOTHING.contains(route.operation());
            assertThat(service.call(route.method(), route.path(), null, reader).status())
                    .as(route.toString())
                    .isIn(allowed ? List.of(200, 400, 404) : List.of(403));
        }
    }

    @Test
    void anotherOwnerChangesNothingOfOnesOwn() {
        String[] first = newToken("first", "user");
        String[] second = newToken("second", "user");
        String job = service.post("jobs", ring(), first).ok().get("id").asString();
        String machine = "{\"name\": \"theirs\", \"base\": \"ideal-cluster\"}";
        String baseline = "{\"job\": \"" + job + "\"}";
        service.post("machines", machine, first).ok();
        service.call("PUT", "baselines/theirs", baseline, first).ok();

        for (Route route : routes(job, "theirs")) {
            if (!route.method().equals("GET")
                    && (route.path().contains(job) || route.path().contains("theirs"))) {
                assertThat(service.call(route.method(), route.path(), baseline, second)
                                .status())
                        .as(route.toString())
                        .isEqualTo(403);
            }
        }
        assertThat(service.post("machines", machine, second).status()).isEqualTo(403);
        assertThat(service.post("jobs", ring().put("priority", 1), second).status())
                .isEqualTo(403);
        assertThat(service.get("jobs/" + job, second).ok().get("owner").asString())
                .isEqualTo("first");
        assertThat(service.post("jobs/" + job + "/cancel", null, bearer(ADMIN))
                        .ok()
                        .get("state")
                        .asString())
                .isEqualTo("cancelled");
    }

    @Test
    void pruningKeepsBaselinesActiveJobsAndOtherOwners() {
        String[] owner = newToken("pruner", "user");
        List<String> jobs = IntStream.range(0, 3)
                .mapToObj(
                        i -> service.post("jobs", ring(), owner).ok().get("id").asString())
                .toList();
        jobs.subList(0, 2)
                .forEach(job ->
                        service.post("jobs/" + job + "/cancel", null, owner).ok());
        service.call("PUT", "baselines/kept", "{\"job\": \"" + jobs.get(1) + "\"}", owner)
                .ok();

        assertThat(service.post("jobs/prune", "{\"olderThanDays\": 0}", newToken("bystander", "user"))
                        .ok()
                        .get("jobs")
                        .asInt())
                .isZero();
        assertThat(service.post("jobs/prune", "{\"olderThanDays\": 1}", owner)
                        .ok()
                        .get("jobs")
                        .asInt())
                .isZero();
        assertThat(service.post("jobs/prune", "{\"olderThanDays\": 0}", owner)
                        .ok()
                        .get("jobs")
                        .asInt())
                .isOne();
        assertThat(jobs).map(job -> service.get("jobs/" + job, owner).status()).containsExactly(404, 200, 200);
    }

    @Test
    void idempotencyKeysAndQueueLimitsAreByOwner() {
        String[] full = newToken("full", "user");
        String[] other = newToken("other", "user");
        String mine = service.post("jobs", ring(), full[0], full[1], "Idempotency-Key", "k")
                .ok()
                .get("id")
                .asString();
        service.post("jobs", ring(), full).ok();
        service.post("jobs", ring(), full).ok();
        Reply refused = service.post("jobs", ring(), full);

        assertThat(refused.status()).isEqualTo(429);
        assertThat(refused.header("Retry-After")).isNotNull();
        assertThat(service.post("jobs", ring(), other[0], other[1], "Idempotency-Key", "k")
                        .ok()
                        .get("id")
                        .asString())
                .isNotEqualTo(mine);
        assertThat(service.get("/actuator/prometheus", other).text())
                .contains("dryrack_workers 0.0", "dryrack_queue_age_seconds", "dryrack_points_total")
                .doesNotContain("dryrack_queue_points 0.0");
    }

    @Test
    void aTokenIsStoredHashedAndEndsWhenRevoked() {
        Invocation made = asAdmin("token", "create", "brief");
        String secret = made.out().strip();
        String id = made.err().strip().replace("Made token ", "");

        assertThat(service.get("me", bearer(secret)).ok())
                .isEqualTo(Json.parse("{\"owner\": \"brief\", \"role\": \"user\"}"));
        assertThat(asAdmin("token", "list").out()).contains(id).doesNotContain(secret);
        assertThat(service.bean(JdbcClient.class)
                        .sql("select * from tokens")
                        .query()
                        .listOfRows()
                        .toString())
                .contains(id)
                .doesNotContain(secret, ADMIN);
        assertThat(asAdmin("token", "revoke", id).exit()).isZero();
        assertThat(service.get("me", bearer(secret)).status()).isEqualTo(401);
    }

    @Test
    void limitsCanBeSet() {
        String[] user = newToken("limited", "user");

        assertThat(service.post("jobs", ring().put("description", "x".repeat(5000)), user)
                        .status())
                .isEqualTo(413);
        assertThat(service.post("jobs/preview", Requests.ringSweep(2, 11), user).text())
                .contains("a job may have 10 points");
    }

    @Test
    void otherSitesAndUnknownHostsAreRefused() throws IOException {
        String[] user = newToken("visitor", "user");

        assertThat(service.post("jobs/preview", ring(), user[0], user[1], "Origin", "https://other.example")
                        .status())
                .isEqualTo(403);
        assertThat(service.post("jobs/preview", ring(), user[0], user[1], "Sec-Fetch-Site", "same-site")
                        .status())
                .isEqualTo(403);
        assertThat(service.post("jobs/preview", ring(), user[0], user[1], "Origin", service.url())
                        .status())
                .isEqualTo(200);
        assertThat(statusLine("other.example")).contains("403");
        assertThat(statusLine("RACK.example:8080")).contains("200");
        assertThat(service.get("/swagger-ui/index.html").header("Content-Security-Policy"))
                .startsWith("default-src 'self'");
    }

    @Test
    void serveRefusesToListenToTheNetworkUnprotected() {
        Invocation refused = Invocation.of("serve", "--bind", "0.0.0.0");

        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err().lines()).singleElement().asString().contains("DRYRACK_ADMIN_TOKEN", "--allow-anyone");
    }

    /** Java's HTTP client will not send a Host of one's choosing. */
    private static String statusLine(String host) throws IOException {
        try (var socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(service.url()).getPort())) {
            socket.getOutputStream()
                    .write(("GET /actuator/health HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8)
                    .lines()
                    .findFirst()
                    .orElseThrow();
        }
    }

    @Test
    void latestIsTheCallersOwn() {
        String log = "# Size Latency (us)\n8 1.50\n";
        String[] first = newToken("first", "user");
        String own = service.post("imports", log, first).ok().at("/items/0/id").asString();
        service.post("imports", log, newToken("second", "user")).ok();

        assertThat(service.call("PUT", "baselines/own", "{\"job\": \"latest\"}", first)
                        .ok()
                        .get("job")
                        .asString())
                .isEqualTo(own);
        assertThat(service.get("jobs/latest", newToken("third", "user")).status())
                .isEqualTo(404);
    }

    @Test
    void aNameMayNotEndInASpace() {
        assertThat(asAdmin("token", "create", "alice ").err()).contains("/owner", "no space");
        assertThat(service.post("machines", "{\"name\": \"hgx-h100\u00a0\", \"base\": \"hgx-h100\"}", bearer(ADMIN))
                        .text())
                .contains("/name", "no space");
        assertThat(service.call("PUT", "baselines/%20main", "{\"job\": \"latest\"}", bearer(ADMIN))
                        .text())
                .contains("/name", "no space");
    }
}
