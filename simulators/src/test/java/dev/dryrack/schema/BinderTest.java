package dev.dryrack.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.dryrack.units.Bandwidth;
import dev.dryrack.units.ByteSize;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class BinderTest {
    enum Path {
        PEER,
        THROUGH_HOST
    }

    sealed interface Topology {}

    record Star() implements Topology {}

    record FatTree(@Range(min = 1) int spines) implements Topology {}

    record Spec(
            @Doc("How many.") @Range(min = 1, max = 64) int nodes,
            @Default("1 KiB") ByteSize bytes,
            @Default("peer") Path path,
            @Nullable Bandwidth rate,
            @Default("[]") List<Topology> planes) {
        Spec {
            if (path == Path.THROUGH_HOST && nodes == 1) {
                throw new InvalidInputException("/path", "needs two nodes");
            }
        }
    }

    private static Spec read(String json) {
        return Binder.read(Spec.class, Json.parse(json), "/spec");
    }

    @Test
    void writesDefaultsOut() {
        Spec spec = read("""
                {"nodes": 2.0, "path": "Through-Host", "planes": [{"type": "fat-tree", "spines": 4}, {"type": "star"}]}""");

        assertThat(Binder.write(Spec.class, spec)).isEqualTo(Json.parse("""
                {"nodes": 2, "bytes": 1024, "path": "through-host",
                 "planes": [{"type": "fat-tree", "spines": 4}, {"type": "star"}]}"""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                   | /spec/nodes           | is needed. How many.
            {"nodes": 65}                                        | /spec/nodes           | from 1 up to 64
            {"nodes": 2.5}                                       | /spec/nodes           | whole number
            {"nodes": 1e400}                                     | /spec/nodes           | whole number
            {"nodes": "2"}                                       | /spec/nodes           | whole number
            {"nodes": 2, "byts": 1}                              | /spec/byts            | did you mean "bytes"?
            {"nodes": 2, "a/b": 1}                               | /spec/a~1b            | unknown field
            {"nodes": 2, "bytes": [1]}                           | /spec/bytes           | a size
            {"nodes": 2, "rate": 100}                            | /spec/rate            | a rate with its unit
            {"nodes": 2, "path": "pear"}                         | /spec/path            | did you mean "peer"?
            {"nodes": 2, "planes": [{"type": "star"}, {}]}       | /spec/planes/1/type   | star, fat-tree
            {"nodes": 2, "planes": [{"type": "fat-tree"}]}       | /spec/planes/0/spines | is needed
            {"nodes": 1, "path": "through-host"}                 | /spec/path            | needs two nodes
            """)
    void pointsAtTheFault(String json, String pointer, String words) {
        assertThat(catchThrowableOfType(InvalidInputException.class, () -> read(json))
                        .violations())
                .singleElement()
                .satisfies(violation -> {
                    assertThat(violation.pointer()).isEqualTo(pointer);
                    assertThat(violation.detail()).contains(words);
                });
    }

    @Test
    void reportsEveryWrongFieldAtOnce() {
        assertThat(catchThrowableOfType(InvalidInputException.class, () -> read("{\"nodes\": 0, \"bytes\": -1}"))
                        .violations())
                .extracting(Violation::pointer)
                .containsExactly("/spec/nodes", "/spec/bytes");
    }

    @Test
    void describesInputsWithNothingRequired() {
        Schemas schemas = new Schemas();
        schemas.input(Spec.class);
        ObjectNode schema = schemas.definitions().get("BinderTestSpec");

        assertThat(schema.has("required")).isFalse();
        assertThat(schema.at("/properties/nodes/maximum").asInt()).isEqualTo(64);
        assertThat(schema.at("/properties/path/enum")).isEqualTo(Json.parse("[\"peer\", \"through-host\"]"));
        assertThat(schemas.definitions()
                        .get("BinderTestFatTree")
                        .at("/properties/type/const")
                        .asString())
                .isEqualTo("fat-tree");
    }
}
