package dev.dryrack.analysis.sensitivity;

import dev.dryrack.schema.Json;
import dev.dryrack.units.Dimension;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A number or a quantity in a machine's description, which is not zero. */
record Parameter(JsonPointer pointer, JsonNode value) {
    /** Below this, the next whole number is over a tenth away. */
    private static final int SMALL_COUNT = 10;

    /** Numbers in lists name things, such as the GPUs below a switch, and a seed is no amount either. */
    static List<Parameter> allIn(ObjectNode hardware) {
        List<Parameter> found = new ArrayList<>();
        collect(hardware, JsonPointer.empty(), found);
        return found;
    }

    private static void collect(JsonNode node, JsonPointer at, List<Parameter> found) {
        if (node.isObject()) {
            node.forEachEntry((name, child) -> {
                if (!name.equals("seed")) {
                    collect(child, at.appendProperty(name), found);
                }
            });
        } else if (node.isArray()) {
            for (int i = 0; i < node.size(); i++) {
                if (node.get(i).isObject()) {
                    collect(node.get(i), at.appendIndex(i), found);
                }
            }
        } else if (new Parameter(at, node).amount() > 0) {
            found.add(new Parameter(at, node));
        }
    }

    double amount() {
        return value.isNumber()
                ? value.asDouble()
                : dimension()
                        .flatMap(one -> one.parse(value.asString()))
                        .map(BigDecimal::doubleValue)
                        .orElse(0.0);
    }

    boolean isSmallCount() {
        return value.isIntegralNumber() && value.asLong() < SMALL_COUNT;
    }

    /** A small number there is mostly a name or a rule's bound, and no count of hardware. */
    boolean isInList() {
        return pointer.toString().matches(".*/\\d+/.*");
    }

    /** A whole number moves by at least one. */
    Parameter times(double factor) {
        double amount = amount() * factor;
        if (value.isIntegralNumber()) {
            long rounded = Math.round(amount);
            return new Parameter(
                    pointer, Json.number(rounded != value.asLong() ? rounded : rounded + (factor > 1 ? 1 : -1)));
        }
        return new Parameter(
                pointer,
                Json.tree(
                        value.isNumber()
                                ? (Object) amount
                                : dimension().orElseThrow().formatLike(BigDecimal.valueOf(amount), value.asString())));
    }

    void putIn(ObjectNode hardware) {
        ((ObjectNode) hardware.at(pointer.head())).set(pointer.last().getMatchingProperty(), value);
    }

    /** Sizes are written as numbers, so text that looks like one is a name. */
    private Optional<Dimension> dimension() {
        return Stream.of(Dimension.BANDWIDTH, Dimension.TIME, Dimension.FREQUENCY)
                .filter(one -> value.isString() && one.parse(value.asString()).isPresent())
                .findFirst();
    }
}
