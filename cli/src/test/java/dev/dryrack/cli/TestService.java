package dev.dryrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.cli.service.Service;
import dev.dryrack.db.TestDatabase;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.condition.OS;
import tools.jackson.databind.JsonNode;

/**
 * The API and a worker in the test's own JVM, assembled as {@code serve} does, on a free loopback port.
 *
 * <p>A path without a leading slash is under {@code /api/v1}. A body is JSON text, a {@link JsonNode} or bytes.
 * Headers are given as name, value, name, value.
 */
public final class TestService implements AutoCloseable {
    private static final Set<String> ENDED = Set.of("succeeded", "failed", "cancelled");
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static TestService shared;

    public record Reply(int status, HttpHeaders headers, byte[] body) {
        public String text() {
            return new String(body, UTF_8);
        }

        public JsonNode json() {
            return Json.MAPPER.readTree(body);
        }

        /** The body of a reply that has to be a success. */
        public JsonNode ok() {
            assertThat(status).as(this::text).isBetween(200, 299);
            return json();
        }

        /** The header's first value, or null. */
        public String header(String name) {
            return headers.firstValue(name).orElse(null);
        }
    }

    private final String database;
    private final Service service;

    private TestService(String database, int threads, Map<String, String> properties) {
        var all = new HashMap<>(
                Map.of("server.address", "127.0.0.1", "server.port", "0", "dryrack.devices.enabled", "false"));
        // Only Linux says which account calls, and elsewhere each test would need a token.
        all.put("dryrack.access.unprotected", String.valueOf(!OS.LINUX.isCurrentOs()));
        all.putAll(properties);
        this.database = database;
        this.service = Service.api(database, threads, all);
    }

    /** The one that most tests use. It holds other tests' jobs too, and lasts as long as the JVM. */
    public static synchronized TestService shared() {
        if (shared == null) {
            shared = start(2, Map.of());
            TestDatabase.beforeShutdown(shared.service::close);
        }
        return shared;
    }

    /** A private one on a fresh database, which the caller closes. With no threads it has no worker. */
    public static TestService start(int threads, Map<String, String> properties) {
        return start(TestDatabase.create(), threads, properties);
    }

    /** A private one on a given database, as after a restart. */
    public static TestService start(String database, int threads, Map<String, String> properties) {
        return new TestService(database, threads, properties);
    }

    /** The address, with no slash at its end. */
    public String url() {
        return "http://127.0.0.1:" + service.port();
    }

    /** The JDBC URL. */
    public String database() {
        return database;
    }

    public <T> T bean(Class<T> type) {
        return service.bean(type);
    }

    public Reply get(String path, String... headers) {
        return call("GET", path, null, headers);
    }

    public Reply post(String path, Object body, String... headers) {
        return call("POST", path, body, headers);
    }

    public Reply call(String method, String path, Object body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(url() + (path.startsWith("/") ? path : "/api/v1/" + path)))
                .timeout(Duration.ofMinutes(2));
        if (body == null) {
            request.method(method, BodyPublishers.noBody());
        } else if (body instanceof byte[] bytes) {
            request.method(method, BodyPublishers.ofByteArray(bytes))
                    .header("Content-Type", "application/octet-stream");
        } else {
            request.method(method, BodyPublishers.ofString(body.toString())).header("Content-Type", "application/json");
        }
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        try {
            HttpResponse<byte[]> response = HTTP.send(request.build(), BodyHandlers.ofByteArray());
            return new Reply(response.statusCode(), response.headers(), response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Submits a job, and gives its id. */
    public String submit(Object request) {
        return post("jobs", request).ok().get("id").asString();
    }

    /** Waits for a job to end in any way, and gives it. */
    public JsonNode awaitEnd(String id) {
        return Awaitility.await("the end of job " + id)
                .atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(25))
                .until(
                        () -> get("jobs/" + id).ok(),
                        job -> ENDED.contains(job.get("state").asString()));
    }

    /** Submits a job, and gives its id once it has succeeded. */
    public String run(Object request) {
        String id = submit(request);
        JsonNode job = awaitEnd(id);
        assertThat(job.get("state").asString()).as(job::toString).isEqualTo("succeeded");
        return id;
    }

    /** Does nothing to the shared one. */
    @Override
    public void close() {
        if (this != shared) {
            service.close();
        }
    }
}
