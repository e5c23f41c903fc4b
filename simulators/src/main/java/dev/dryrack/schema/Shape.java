package dev.dryrack.schema;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** How one Java type stands in JSON. */
interface Shape {
    /** @throws InvalidInputException with pointers relative to {@code json} */
    Object read(JsonNode json);

    JsonNode write(Object value);

    ObjectNode describe(Schemas schemas);

    static InvalidInputException expected(String what, JsonNode found) {
        String shown = found.isContainer()
                ? (found.isArray() ? "a list" : "an object")
                : found.isString() ? Names.quote(found.stringValue()) : found.toString();
        return new InvalidInputException("", "expected " + what + ", but found " + shown);
    }
}
