package dev.dryrack.job;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Violation;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class SweepTest {
    private static List<String> params(String json) {
        Sweep sweep = new Sweep(Json.parse(json), 1000);
        return IntStream.range(0, sweep.size())
                .mapToObj(index ->
                        sweep.params(index).valueStream().map(Json::plain).collect(joining(" ")))
                .toList();
    }

    @Test
    void theLastPathChangesFastest() {
        assertThat(params("{\"spec.a\": [1, 2], \"spec.b\": [\"x\", \"1 KiB\"]}"))
                .containsExactly("1 x", "1 1024", "2 x", "2 1024");
    }

    @Test
    void pathsOfOneAxisMoveTogether() {
        assertThat(params("[{\"spec.a\": [32, 64], \"spec.b\": [8, 4]}, {\"spec.c\": [1, 2]}]"))
                .containsExactly("32 8 1", "32 8 2", "64 4 1", "64 4 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "from": 1024, "to": "4 KiB", "factor": 2                     | 1024;2048;4096
            "from": 1, "to": 1000, "factor": 10                          | 1;10;100;1000
            "from": 1, "to": 7, "factor": 2                              | 1;2;4
            "from": 8, "to": 30, "factor": 1.5                           | 8;12;18;27
            "from": 0.1, "to": 0.3, "step": 0.1                          | 0.1;0.2;0.3
            "from": 5, "to": 5, "step": 3                                | 5
            "from": "100 Gb/s", "to": "50 GB/s", "factor": 2             | 100 Gb/s;200 Gb/s;400 Gb/s
            "from": "0.5 us", "to": "1 us", "step": "250 ns"             | 0.5 us;0.75 us;1 us
            """)
    void ranges(String range, String values) {
        assertThat(params("{\"spec.a\": {" + range + "}}")).containsExactly(values.split(";"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"spec.a": {"from": 8, "to": 64, "factor": 1}}               | /sweep/spec.a/factor
            {"spec.a": {"from": 0, "to": 64, "factor": 2}}               | /sweep/spec.a/from
            {"spec.a": {"from": 8, "to": 4, "step": 1}}                  | /sweep/spec.a/to
            {"spec.a": {"from": 1, "to": "1 us", "step": 1}}             | /sweep/spec.a/to
            {"spec.a": {"from": 1, "to": "1 GiB", "step": 1}}            | /sweep/spec.a
            {"spec.a": {"from": 1, "to": 2, "factor": 1.0000000001}}     | /sweep/spec.a
            {"spec.a": {"from": 1, "to": 2}}                             | /sweep/spec.a
            {"spec.a": []}                                               | /sweep/spec.a
            {"bytes": [1]}                                               | /sweep/bytes
            [{"spec.a": [1, 2], "spec.b": [1]}]                          | /sweep/0/spec.b
            [{"spec.a": [1]}, {"spec.a": [2]}]                           | /sweep/1/spec.a
            {"spec.a": {"from": 1, "to": 40, "step": 1}, "spec.b": {"from": 1, "to": 40, "step": 1}} | /sweep
            """)
    void refuses(String json, String pointer) {
        assertThat(catchThrowableOfType(InvalidInputException.class, () -> params(json))
                        .violations())
                .extracting(Violation::pointer)
                .containsExactly(pointer);
    }

    @Property(seed = "2", tries = 50)
    void everyCombinationComesOnce(
            @ForAll @IntRange(min = 1, max = 9) int rows, @ForAll @IntRange(min = 1, max = 9) int columns) {
        String json =
                "{\"spec.a\": {\"from\": 1, \"to\": %d, \"step\": 1}, \"spec.b\": {\"from\": 1, \"to\": %d, \"factor\": 2}}";

        assertThat(params(json.formatted(rows, 1 << (columns - 1))))
                .hasSize(rows * columns)
                .doesNotHaveDuplicates();
    }

    @Test
    void aPathMayIndexAList() {
        ObjectNode spec = (ObjectNode) Json.parse("{\"nodes\": [{\"k\": 1}, {\"k\": 2}]}");

        assertThat(SweptPaths.spec(spec, Json.object().put("spec.nodes.1.k", 9)))
                .isEqualTo(Json.parse("{\"nodes\": [{\"k\": 1}, {\"k\": 9}]}"));
        assertThat(spec.at("/nodes/1/k").asInt()).isEqualTo(2);
        assertThatThrownBy(() -> SweptPaths.spec(spec, Json.object().put("spec.nodes.2.k", 9)))
                .hasMessageContaining("list of 2");
    }

    @Test
    void onlyAWholeNumberOfBytesIsTakenForASize() {
        Sweep sweep = new Sweep(Json.parse("{\"spec.a\": [\"2.29\", \"1.5 KiB\"]}"), 10);

        assertThat(sweep.params(0).get("spec.a").asString()).isEqualTo("2.29");
        assertThat(sweep.params(1).get("spec.a").intValue()).isEqualTo(1536);
    }
}
