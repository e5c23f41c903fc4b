package dev.dryrack.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class JsonTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a": {"b": 1, "c": 2}}        | {"a": {"b": 3}}                 | {"a": {"b": 3, "c": 2}}
            {"a": 1, "b": 2}               | {"a": null}                     | {"b": 2}
            {"a": [1, 2]}                  | {"a": [3]}                      | {"a": [3]}
            {}                             | {"a": {"b": null, "c": 1}}      | {"a": {"c": 1}}
            {"t": {"type": "x", "n": 1}}   | {"t": {"type": "y", "m": 2}}    | {"t": {"type": "y", "m": 2}}
            {"t": {"type": "x", "n": 1}}   | {"t": {"type": "x", "m": 2}}    | {"t": {"type": "x", "n": 1, "m": 2}}
            """)
    void mergesWithoutChangingItsArguments(String target, String patch, String merged) {
        JsonNode original = Json.parse(target);

        assertThat(Json.merge(original, Json.parse(patch))).isEqualTo(Json.parse(merged));
        assertThat(original).isEqualTo(Json.parse(target));
    }

    @Test
    void readsFilesAsWindowsSavesThem() {
        assertThat(Json.parse("\ufeff{\r\n\"a\": 1\r\n}\r\n")).isEqualTo(Json.parse("{\"a\": 1}"));
    }

    @Test
    void saysWhereJsonIsBroken() {
        assertThatThrownBy(() -> Json.parse("{\n\"a\": 1,\n}")).hasMessageContaining("line 3");
        assertThatThrownBy(() -> Json.parse("{\"a\": 1, \"a\": 2}")).hasMessageContaining("Duplicate");
        assertThatThrownBy(() -> Json.parse("{} {}")).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> Json.parse(" ")).hasMessageContaining("nothing");
        assertThatThrownBy(() -> Json.parse("[".repeat(100_000))).hasMessageContaining("nesting depth");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[NaN]",
                "[-Infinity]",
                "[+1]",
                "[01]",
                "[1,]",
                "// note",
                "{'a': 1}",
                "{a: 1}",
                "[1] 2",
                "[\"\t\"]",
                "{\"a\": 1, \"a\": 2}",
                "[1",
                "[.5]",
                "[1.]"
            })
    void anErrorSaysNothingOfTheParsersOwnSettings(String text) {
        assertThatThrownBy(() -> Json.parse(text))
                .hasMessageStartingWith("not valid JSON")
                .message()
                .doesNotContain("Feature", "`", "Source");
    }
}
