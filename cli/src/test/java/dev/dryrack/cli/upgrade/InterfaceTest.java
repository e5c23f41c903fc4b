package dev.dryrack.cli.upgrade;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.cli.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * Programs written against a release keep working. {@code released/interface.txt} lists every route, parameter, field
 * and choice that has been released, and none of them may leave the OpenAPI document.
 */
class InterfaceTest {
    private static final Path RELEASED = Path.of("src/test/resources/released/interface.txt");

    private final JsonNode document = TestService.shared().get("/v3/api-docs").ok();

    @Test
    void nothingReleasedIsRemoved() throws IOException {
        SortedSet<String> current = promises();
        if (Boolean.getBoolean("release")) {
            SortedSet<String> all = promises();
            all.addAll(Files.readAllLines(RELEASED));
            Files.write(RELEASED, all);
        }

        assertThat(Files.readAllLines(RELEASED))
                .isNotEmpty()
                .filteredOn(promise -> !current.contains(promise))
                .isEmpty();
    }

    /** By where each stands in a request or a response, so that renaming a schema breaks nothing. */
    private SortedSet<String> promises() {
        SortedSet<String> promises = new TreeSet<>();
        document.get("paths")
                .forEachEntry((path, operations) -> operations.forEachEntry((method, operation) -> {
                    String route = method.toUpperCase(Locale.ROOT) + " " + path;
                    promises.add(route);
                    operation
                            .path("parameters")
                            .forEach(parameter -> promises.add(
                                    route + " ?" + parameter.get("name").asString()));
                    if (!path.endsWith("/preview")) {
                        operation
                                .at("/requestBody/content")
                                .forEach(media -> collect(media.path("schema"), route + " <", promises));
                    }
                    operation.get("responses").forEachEntry((status, response) -> {
                        if (!status.equals("default") || route.equals("POST /api/v1/jobs")) {
                            response.path("content")
                                    .forEach(media -> collect(media.path("schema"), route + " >", promises));
                        }
                    });
                }));
        return promises;
    }

    private void collect(JsonNode reference, String where, Set<String> promises) {
        JsonNode schema = reference.has("$ref")
                ? document.at(reference.get("$ref").asString().substring(1))
                : reference;
        String here = where
                + schema.path("properties")
                        .valueStream()
                        .filter(field -> field.has("const"))
                        .map(tag -> "(" + tag.get("const").asString() + ")")
                        .collect(joining());
        schema.path("enum").forEach(choice -> promises.add(here + "=" + choice.asString()));
        schema.path("oneOf").forEach(variant -> collect(variant, here, promises));
        schema.path("properties").forEachEntry((name, field) -> {
            promises.add(here + "." + name);
            collect(field, here + "." + name, promises);
        });
        for (String container : List.of("items", "additionalProperties")) {
            if (schema.path(container).isObject()) {
                collect(schema.get(container), here + "[]", promises);
            }
        }
    }
}
