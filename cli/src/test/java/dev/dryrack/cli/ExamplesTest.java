package dev.dryrack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.cli.client.ApiClient;
import dev.dryrack.cli.client.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Every JSON file directly in {@code examples} is a job. What they refer to lies in folders below. */
class ExamplesTest {
    static List<Path> examples() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("../examples"))) {
            return files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void isAcceptedAndRunsEveryPoint(Path example) {
        var api = new ApiClient(TestService.shared().url(), null);
        JsonNode preview = api.post(Route.of("jobs", "preview"), JobFile.load(example, new ServerStore(api)));

        Invocation run = Invocation.of("run", example, "--format", "json");

        // An example may well show a requirement that is missed.
        assertThat(run.exit()).as(run.err()).isIn(0, 1);
        assertThat(run.json().get("points").values())
                .hasSize(preview.get("points").asInt())
                .allSatisfy(point -> assertThat(point.get("metrics").size())
                        .as(point::toString)
                        .isPositive());
    }
}
