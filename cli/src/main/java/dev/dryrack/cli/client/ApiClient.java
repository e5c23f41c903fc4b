package dev.dryrack.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Violation;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Writer;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Calls a Dryrack server. A bad request throws what it would without a server, and any other fault a {@link CommandFailure}. */
public final class ApiClient {
    private static final int LARGEST_PAGE = 1000;

    private final String server;
    private final @Nullable String token;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();

    public ApiClient(String server, @Nullable String token) {
        this.server = (server.contains("://") ? server : "http://" + server).replaceFirst("/+$", "");
        this.token = token == null ? null : token.strip();
        // Java's own refusal of a bad header would quote the token.
        if (this.token != null && !this.token.matches("\\p{Graph}+")) {
            throw new CommandFailure("--token has spaces or other characters that no token has");
        }
    }

    /** The server's address, with no slash at its end. */
    public String server() {
        return server;
    }

    public JsonNode get(ApiPath route) {
        return send(request(route), ApiClient::json);
    }

    /** Follows a list's cursors, and gives its last page with {@code field} holding all the rows, up to a limit. */
    public JsonNode getAll(ApiPath route, String field, int limit) {
        ArrayNode rows = Json.array();
        String cursor = null;
        JsonNode first = null;
        do {
            JsonNode page = get(route.with("limit", Math.min(LARGEST_PAGE, limit - rows.size()))
                    .with("cursor", cursor));
            first = first == null ? page : first;
            page.path(field).forEach(rows::add);
            cursor = page.hasNonNull("next") ? page.get("next").asString() : null;
        } while (cursor != null && rows.size() < limit);
        return ((ObjectNode) first).put("next", cursor).set(field, rows);
    }

    /** Copies a text answer as it comes, however long it is. */
    public void download(ApiPath route, Writer out) {
        send(request(route), body -> new InputStreamReader(body, UTF_8).transferTo(out));
    }

    public JsonNode post(ApiPath route) {
        return send(request(route).POST(BodyPublishers.noBody()), ApiClient::json);
    }

    public JsonNode post(ApiPath route, JsonNode body) {
        return post(route, "application/json", Json.MAPPER.writeValueAsBytes(body));
    }

    public JsonNode post(ApiPath route, String contentType, byte[] body) {
        return send(
                request(route).header("Content-Type", contentType).POST(BodyPublishers.ofByteArray(body)),
                ApiClient::json);
    }

    public JsonNode create(ApiPath route, JsonNode body) {
        return create(route, "application/json", Json.MAPPER.writeValueAsBytes(body));
    }

    /** Posts under an idempotency key, and so can ask again if the connection breaks before the answer. */
    public JsonNode create(ApiPath route, String contentType, byte[] body) {
        HttpRequest.Builder request = request(route)
                .header("Content-Type", contentType)
                .header("Idempotency-Key", UUID.randomUUID().toString())
                .POST(BodyPublishers.ofByteArray(body));
        try {
            return send(request, ApiClient::json);
        } catch (CommandFailure failure) {
            if (!(failure.getCause() instanceof IOException)) {
                throw failure;
            }
            return send(request, ApiClient::json);
        }
    }

    public JsonNode put(ApiPath route, JsonNode body) {
        return send(
                request(route).header("Content-Type", "application/json").PUT(BodyPublishers.ofString(body.toString())),
                ApiClient::json);
    }

    public void delete(ApiPath route) {
        send(request(route).DELETE(), InputStream::readAllBytes);
    }

    private HttpRequest.Builder request(ApiPath route) {
        try {
            HttpRequest.Builder request =
                    HttpRequest.newBuilder(URI.create(server + route)).timeout(Duration.ofMinutes(2));
            return token == null ? request : request.header("Authorization", "Bearer " + token);
        } catch (IllegalArgumentException e) {
            throw new CommandFailure("--server must be like http://HOST:8080, not " + server, e);
        }
    }

    private <T> T send(HttpRequest.Builder request, BodyReader<T> reader) {
        try {
            HttpResponse<InputStream> response = http.send(request.build(), BodyHandlers.ofInputStream());
            try (InputStream body = response.body()) {
                if (response.statusCode() >= 300) {
                    throw problem(response.statusCode(), body);
                }
                return reader.read(body);
            }
        } catch (ConnectException e) {
            throw new CommandFailure(
                    "No server answers at " + server + ": start one with `dryrack serve`, or give --server", e);
        } catch (IOException e) {
            throw new CommandFailure("The request to " + server + " failed: " + e.getMessage(), e);
        } catch (JacksonException e) {
            throw new CommandFailure(server + " did not answer as a Dryrack server does", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandFailure("Interrupted while waiting for " + server, e);
        }
    }

    private RuntimeException problem(int status, InputStream body) {
        if (status == 401) {
            return new CommandFailure(server + (token == null ? " needs a token" : " does not accept this token")
                    + ": set DRYRACK_TOKEN, or give --token");
        }
        String fallback = server + " answered with status " + status;
        try {
            JsonNode problem = json(body);
            List<Violation> violations = problem.path("errors")
                    .valueStream()
                    .map(error -> new Violation(
                            error.path("pointer").asString(),
                            error.path("detail").asString()))
                    .toList();
            return violations.isEmpty()
                    ? new CommandFailure(problem.path("detail").asString(fallback))
                    : new InvalidInputException(violations);
        } catch (JacksonException e) {
            return new CommandFailure(fallback, e);
        }
    }

    private static JsonNode json(InputStream body) {
        return Json.MAPPER.readTree(body);
    }

    private interface BodyReader<T> {
        T read(InputStream body) throws IOException;
    }
}
