package dev.dryrack.cli.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.cli.TestService;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class OpenApiTest {
    private static final Path COMMITTED = Path.of("../web/openapi.json");

    private final TestService service = TestService.shared();
    private final JsonNode document = service.get("/v3/api-docs").ok();

    /** The examples are left out of the committed copy, as they are no part of the interface. */
    @Test
    void theCommittedDocumentIsCurrent() throws IOException {
        JsonNode current = document.deepCopy();
        current.get("paths").findParents("examples").forEach(parent -> ((ObjectNode) parent).remove("examples"));
        if (Boolean.getBoolean("openapi.update")) {
            var lines = new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n"));
            Files.writeString(COMMITTED, Json.MAPPER.writer().with(lines).writeValueAsString(current) + "\n");
        }

        assertThat(Json.parse(Files.readAllBytes(COMMITTED)).equals(current))
                .as("web/openapi.json is current; this test rewrites it when run with -Dopenapi.update")
                .isTrue();
    }

    @Test
    void everyReferenceLeadsSomewhere() {
        assertThat(document.findValuesAsString("$ref"))
                .isNotEmpty()
                .allMatch(reference -> document.at(reference.substring(1)).isObject());
    }

    @Test
    void everyBodyHasAnExampleThatWorks() {
        service.run(Requests.ring());
        int tried = 0;
        for (var path : document.get("paths").properties()) {
            for (var operation : path.getValue().properties()) {
                for (JsonNode media : operation.getValue().at("/requestBody/content")) {
                    JsonNode example = media.has("example")
                            ? media.get("example")
                            : media.at("/examples/ring-vs-rabenseifner/value");
                    TestService.Reply reply = service.call(
                            operation.getKey().toUpperCase(Locale.ROOT),
                            withExampleParameters(path.getKey(), operation.getValue()),
                            Json.plain(example));
                    // This service has access control off, and so makes no tokens.
                    assertThat(reply.status())
                            .as(() -> path.getKey() + ": " + reply.text())
                            .isIn(path.getKey().endsWith("/tokens") ? List.of(409) : List.of(200, 201, 202));
                    tried++;
                }
            }
        }
        assertThat(tried).isGreaterThanOrEqualTo(4);
    }

    private static String withExampleParameters(String path, JsonNode operation) {
        List<String> query = new ArrayList<>();
        for (JsonNode parameter : operation.path("parameters")) {
            if (parameter.has("example")) {
                String name = parameter.get("name").asString();
                String value = Json.plain(parameter.get("example"));
                if (parameter.get("in").asString().equals("query")) {
                    query.add(name + "=" + value);
                }
                path = path.replace("{" + name + "}", value);
            }
        }
        return path + (query.isEmpty() ? "" : "?" + String.join("&", query));
    }
}
