package dev.dryrack.openvx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.kind.Outcome;
import dev.dryrack.openvx.kernel.Kernels;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Expected values are from the C model of KhronosGroup/OpenVX-sample-impl, commit 9caba36a. */
class KhronosCasesTest {
    static Stream<Named<JsonNode>> cases() throws IOException {
        try (InputStream in = KhronosCasesTest.class.getResourceAsStream("/openvx/khronos-cases.json")) {
            return Json.MAPPER
                    .readTree(in)
                    .valueStream()
                    .map(each -> Named.of(each.get("name").asString(), each));
        }
    }

    /** The sample gives no fixed answer for the rest, which {@link DrawnShapesTest} has. */
    @Test
    void everyKernelHasACase() throws IOException {
        assertThat(cases().flatMap(each -> each.getPayload().findValuesAsString("kernel").stream()))
                .containsAll(Kernels.builtIn().stream()
                        .filter(kernel -> !kernel.matches("hog_.*|hough_.*"))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("cases")
    void agreesWithTheSample(JsonNode testCase) {
        Outcome outcome = Pipelines.run(
                Pipelines.chip(Pipelines.COOLIDGE, ""), testCase.get("spec"), "'tile': {'width': 37, 'height': 23}");

        testCase.get("expected").forEachEntry((name, expected) -> {
            JsonNode actual = outcome.outputs().get(name);
            if (expected.has("value")) {
                // The sample's corners do not say that they are tracked, and where a lost point lies is left open.
                JsonNode points = actual.get("value");
                for (int i = 0; i < points.size() && points.path(i).has("tracked"); i++) {
                    ((ObjectNode) points.get(i))
                            .retain(expected.get("value").path(i).propertyNames());
                }
                Comparator<JsonNode> close = (a, b) -> a.equals(b)
                                || (a.isNumber()
                                        && b.isNumber()
                                        && Math.abs(a.asDouble() - b.asDouble())
                                                <= Math.max(
                                                        expected.get("tolerance")
                                                                .asDouble(),
                                                        1e-6 * Math.abs(b.asDouble())))
                        ? 0
                        : 1;
                assertThat(actual.get("value").equals(close, expected.get("value")))
                        .as("%s is %s", name, actual)
                        .isTrue();
            } else if (!expected.has("data")) {
                assertThat(actual.get("sha256")).isEqualTo(expected.get("sha256"));
            } else {
                compare(
                        samples(Pipelines.artifact(outcome, name + ".raw"), expected),
                        samples(Base64.getDecoder().decode(expected.get("data").asString()), expected),
                        expected);
            }
        });
    }

    private static int[] samples(byte[] bytes, JsonNode expected) {
        return expected.path("format").asString("").equals("S16")
                ? IntStream.range(0, bytes.length / 2)
                        .map(i -> (bytes[2 * i + 1] << 8) | (bytes[2 * i] & 0xFF))
                        .toArray()
                : IntStream.range(0, bytes.length).map(i -> bytes[i] & 0xFF).toArray();
    }

    private static void compare(int[] actual, int[] wanted, JsonNode expected) {
        assertThat(actual).hasSize(wanted.length);
        int tolerance = expected.get("tolerance").asInt();
        long different = IntStream.range(0, wanted.length)
                .filter(i -> Math.abs(actual[i] - wanted[i]) > tolerance)
                .count();
        // The sample's Canny drops a pixel that ties with its neighbour, where the specification keeps it.
        assertThat(different)
                .isLessThanOrEqualTo(expected.path("compare").asString("").equals("edges") ? wanted.length / 200 : 0);
    }
}
