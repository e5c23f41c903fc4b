package dev.dryrack.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dryrack.machine.Catalogue;
import dev.dryrack.machine.Machine;
import dev.dryrack.schema.Violation;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class CatalogueTest {
    private static final Catalogue CATALOGUE = Kinds.standard().catalogue();

    static List<String> names() {
        return CATALOGUE.names();
    }

    @ParameterizedTest
    @MethodSource("names")
    void everyMachineBindsAndEveryValueHasASource(String name) {
        Machine machine = CATALOGUE.require(name, "");
        machine.as(CATALOGUE.typeOf(machine), "");

        assertThat(machine.name()).isEqualTo(name);
        assertThat(machine.description()).isNotBlank();
        assertThat(leaves(machine.hardware(), "")
                        .filter(pointer -> machine.sourceOf(pointer).isEmpty()))
                .as("values without a source")
                .isEmpty();
        assertThat(machine.sources().keySet().stream()
                        .filter(pointer -> machine.hardware().at(pointer).isMissingNode()))
                .as("sources without a value")
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("names")
    void everyEarlierVersionIsStillThere(String name) {
        for (int version = CATALOGUE.require(name, "").version(); version > 0; version--) {
            Machine machine = CATALOGUE.require(name + "@" + version, "");
            machine.as(CATALOGUE.typeOf(machine), "");
            assertThat(machine.version()).isEqualTo(version);
        }
    }

    private static Stream<String> leaves(JsonNode node, String pointer) {
        return node.isObject()
                ? node.properties().stream()
                        .flatMap(field -> leaves(field.getValue(), Violation.child(pointer, field.getKey())))
                : Stream.of(pointer);
    }
}
