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

    @Test
    void everyKernelHasACase() throws IOException {
        assertThat(cases().flatMap(each -> each.getPayload().findValuesAsString("kernel").stream()))
                .containsAll(Kernels.names());
    }

    @ParameterizedTest
    @MethodSource("cases")
    void agreesWithTheSample(JsonNode testCase) {
        Outcome outcome = Pipelines.run(
                Pipelines.chip(Pipelines.COOLIDGE, ""), testCase.get("spec"), "'tile': {'width': 37, 'height': 23}");

        testCase.get("expected").forEachEntry((name, expected) -> {
            JsonNode actual = outcome.outputs().get(name);
            if (expected.has("value")) {
                Comparator<JsonNode> close = (a, b) -> a.isNumber()
                                && b.isNumber()
                                && Math.abs(a.asDouble() - b.asDouble())
                                        <= Math.max(expected.get("tolerance").asDouble(), 1e-6 * Math.abs(b.asDouble()))
                        ? 0
                        : 1;
                assertThat(actual.get("value").equals(close, expected.get("value")))
                        .as("%s is %s", name, actual)
                        .isTrue();
            } else if (!expected.has("data")) {
                assertThat(actual.get("sha256")).isEqualTo(expected.get("sha256"));
            } else {
                compare(
                        Pipelines.samples(outcome, name),
                        Base64.getDecoder().decode(expected.get("data").asString()),
                        expected);
            }
        });
    }

    private static void compare(int[] actual, byte[] wanted, JsonNode expected) {
        assertThat(actual).hasSize(wanted.length);
        int tolerance = expected.get("tolerance").asInt();
        long different = IntStream.range(0, wanted.length)
                .filter(i -> Math.abs(actual[i] - (wanted[i] & 0xFF)) > tolerance)
                .count();
        // The sample's Canny drops a pixel that ties with its neighbour, where the specification keeps it.
        assertThat(different)
                .isLessThanOrEqualTo(expected.path("compare").asString("").equals("edges") ? wanted.length / 200 : 0);
    }
}
