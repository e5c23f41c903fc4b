package dev.dryrack.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.dryrack.cli.client.ApiClient;
import dev.dryrack.cli.client.ApiPath;
import dev.dryrack.registry.Kinds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.util.DigestUtils;
import tools.jackson.databind.JsonNode;

/** Every JSON file directly in {@code examples} is a job. What they refer to lies in folders below. */
class ExamplesTest {
    private static final Path RELEASED = Path.of("src/test/resources/released/results.txt");

    static List<Path> examples() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("../examples"))) {
            return files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void isAcceptedAndRunsEveryPoint(Path example) throws IOException {
        var api = new ApiClient(TestService.shared().url(), null);
        JsonNode preview = api.post(ApiPath.of("jobs", "preview"), JobFile.load(example, new ServerStore(api)));

        Invocation run = Invocation.of("run", example, "--format", "json");

        // An example may well show a requirement that is missed.
        assertThat(run.exit()).as(run.err()).isIn(0, 1);
        assertThat(run.json().get("points").values())
                .hasSize(preview.get("points").asInt())
                .allSatisfy(point -> assertThat(point.get("metrics").size())
                        .as(point::toString)
                        .isPositive());
        requireSameAsReleased(example, run.json().get("points"));
    }

    /** Under a model version that has been released, an example gives what it gave then. */
    private static void requireSameAsReleased(Path example, JsonNode points) throws IOException {
        String key = "model " + Kinds.MODEL_VERSION + " " + example.getFileName() + " "
                + DigestUtils.md5DigestAsHex(Files.readAllBytes(example)) + " ";
        double fingerprint = points.valueStream()
                .flatMap(point -> point.get("metrics").valueStream())
                .mapToDouble(metric -> Math.log1p(Math.abs(metric.asDouble())))
                .sum();
        Optional<String> released = Files.readAllLines(RELEASED).stream()
                .filter(line -> line.startsWith(key))
                .findAny();
        if (released.isPresent()) {
            assertThat(fingerprint)
                    .as("results have changed, so raise Kinds.MODEL_VERSION")
                    .isCloseTo(Double.parseDouble(released.get().substring(key.length())), withinPercentage(1e-4));
        } else if (Boolean.getBoolean("release")) {
            Files.writeString(RELEASED, key + fingerprint + "\n", StandardOpenOption.APPEND);
        }
    }
}
