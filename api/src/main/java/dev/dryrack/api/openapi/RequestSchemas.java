package dev.dryrack.api.openapi;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.dryrack.job.JobRequest;
import dev.dryrack.kind.JobKind;
import dev.dryrack.kind.Simulator;
import dev.dryrack.machine.Calibrated;
import dev.dryrack.machine.Machine;
import dev.dryrack.machine.MachineType;
import dev.dryrack.machine.Variant;
import dev.dryrack.registry.Kinds;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Schemas;
import java.util.Arrays;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The schemas of what users send: a job request for each kind, and a machine of each type. */
final class RequestSchemas {
    private final Kinds kinds;
    private final Schemas schemas;

    RequestSchemas(Kinds kinds, Schemas schemas) {
        this.kinds = kinds;
        this.schemas = schemas;
    }

    void define() {
        ObjectNode common = take(JobRequest.class);
        ObjectNode request = Json.object().put("description", "A job of any kind.");
        ArrayNode oneOf = request.putArray("oneOf");
        ObjectNode mapping =
                request.putObject("discriminator").put("propertyName", "kind").putObject("mapping");
        for (JobKind<?> kind : kinds.all()) {
            String reference = add(pascal(kind.name()) + "Job", requestOf(kind, common.deepCopy()));
            oneOf.addObject().put("$ref", reference);
            mapping.put(kind.name(), reference);
        }
        add("JobRequest", request);

        ObjectNode heading = take(Machine.Heading.class);
        ObjectNode machine = Json.object().put("description", "A variant of another machine, or a whole description.");
        ArrayNode forms = machine.putArray("oneOf").add(schemas.input(Variant.class));
        for (MachineType<?> type : kinds.catalogue().types()) {
            ObjectNode whole = heading.deepCopy();
            whole.withObject("properties").withObject("type").put("const", type.name());
            whole.withObject("properties").setAll(definition(type.hardware()).withObject("properties"));
            whole.withObject("properties").set(Calibrated.FIELD, schemas.input(Calibrated.class));
            whole.putArray("required").add("name").add("type");
            forms.addObject().put("$ref", add(pascal(type.name()) + "Description", whole));
        }
        add("MachineRequest", machine);
        heading.putArray("required")
                .addAll(heading.get("properties").propertyNames().stream()
                        .map(Json::tree)
                        .toList());
        heading.withObject("properties")
                .withObject("owner")
                .putArray("type")
                .add("string")
                .add("null");
        add(
                "Machine",
                heading.put("description", "The hardware's fields stand beside these.")
                        .put("additionalProperties", true));
    }

    private ObjectNode requestOf(JobKind<?> kind, ObjectNode schema) {
        schema.put("title", kind.name())
                .put("description", kind.description())
                .putArray("required")
                .add("kind");
        ObjectNode properties = schema.withObject("properties");
        properties.withObject("kind").put("const", kind.name()).put("default", kind.name());
        properties.set("spec", schemas.input(kind.specType()));
        schema.set("x-metrics", Json.tree(kind.metricsWithPrices()));
        if (kind instanceof Simulator<?, ?> simulator) {
            schema.put("x-machine-type", simulator.machineType().name());
            schema.put("x-machine-schema", nameOf(simulator.machineType().hardware()));
        }
        ResultSchemas.describe(kind, schema, schemas);
        return schema;
    }

    private String add(String name, ObjectNode schema) {
        schemas.definitions().put(name, schema);
        return Schemas.PREFIX + name;
    }

    /** A record's schema, to build others from. It does not itself appear in the document. */
    private ObjectNode take(Class<?> type) {
        return requireNonNull(schemas.definitions().remove(nameOf(type)));
    }

    private ObjectNode definition(Class<?> type) {
        return requireNonNull(schemas.definitions().get(nameOf(type)));
    }

    private String nameOf(Class<?> type) {
        return schemas.input(type).get("$ref").stringValue().substring(Schemas.PREFIX.length());
    }

    private static String pascal(String kebab) {
        return Arrays.stream(kebab.split("-"))
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(joining());
    }
}
