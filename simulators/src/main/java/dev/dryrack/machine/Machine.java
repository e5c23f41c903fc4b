package dev.dryrack.machine;

import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Violation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One version of a machine's description. In JSON it is flat: the hardware's fields stand beside the rest.
 *
 * @param hardware the bare values, which nobody changes once they are here
 * @param sources how each value is known, by its JSON pointer
 */
public record Machine(
        String name, int version, String type, String description, ObjectNode hardware, Map<String, Source> sources) {

    private static final List<String> HEADING = List.of("name", "version", "type", "description", "sources", "owner");

    /** The fields of a description that are not hardware. The owner is the server's to say, so it is passed over. */
    public record Heading(
            @Doc("The machine's name.") String name,

            @Doc("Counts from 1. A version never changes.") @Default("1")
            int version,

            @Doc("The family of machines that it belongs to.")
            String type,

            @Doc("What it is.") @Default("") String description,

            @Doc("How each value is known, by its JSON pointer.") @Default("{}")
            Map<String, Source> sources,

            @Doc("Who saved it. A catalogue machine has no owner.") @Nullable
            String owner) {}

    /** Reads a description, leaving its hardware unchecked until it is {@linkplain #as bound}. */
    public static Machine fromJson(JsonNode json) {
        if (!(json instanceof ObjectNode fields)) {
            throw new InvalidInputException("", "expected an object that describes a machine");
        }
        Heading heading =
                Binder.read(Heading.class, Json.object().setAll(fields).retain(HEADING), "");
        ObjectNode hardware = Json.object().setAll(fields).without(HEADING);
        return new Machine(
                heading.name(), heading.version(), heading.type(), heading.description(), hardware, heading.sources());
    }

    public ObjectNode toJson() {
        ObjectNode json = Binder.write(Heading.class, new Heading(name, version, type, description, sources, null));
        JsonNode known = json.remove("sources");
        return json.setAll(hardware).set("sources", known);
    }

    /** {@code NAME@VERSION}. */
    public String reference() {
        return name + "@" + version;
    }

    /** @param pointer where errors in the hardware are said to be */
    public <H> H as(MachineType<H> family, String pointer) {
        if (calibration(pointer).isPresent()) {
            return Binder.read(family.hardware(), Json.object().setAll(hardware).without(Calibrated.FIELD), pointer);
        }
        return Binder.read(family.hardware(), hardware, pointer);
    }

    /** What a calibration added to it, which stands apart from the hardware that the models read. */
    public Optional<Calibrated> calibration(String pointer) {
        return Optional.ofNullable(hardware.get(Calibrated.FIELD))
                .map(json -> Binder.read(Calibrated.class, json, pointer + "/" + Calibrated.FIELD));
    }

    /** This machine with a merge patch applied. A value that is overridden loses the source that it had. */
    public Machine with(ObjectNode overrides) {
        if (overrides.isEmpty()) {
            return this;
        }
        ObjectNode merged = (ObjectNode) Json.merge(hardware, overrides);
        Map<String, Source> kept = new LinkedHashMap<>();
        sources.forEach((pointer, source) -> keepUnchanged(pointer, source, merged, kept));
        return new Machine(name, version, type, description, merged, kept);
    }

    /** Takes the values that this lacks from a relative. What was fitted or measured there is only assumed here. */
    Machine basedOn(Machine base) {
        Machine merged = base.with(hardware);
        Map<String, Source> all = new LinkedHashMap<>();
        merged.sources.forEach((pointer, source) -> {
            boolean observed = source.known() == Source.Known.FITTED || source.known() == Source.Known.MEASURED;
            all.put(
                    pointer,
                    observed
                            ? new Source(Source.Known.ASSUMED, "As on " + base.name + ". " + source.source())
                            : source);
        });
        all.keySet().removeIf(pointer -> sources.keySet().stream().anyMatch(own -> pointer.startsWith(own + "/")));
        all.putAll(sources);
        return new Machine(name, version, type, description, merged.hardware, all);
    }

    public Machine named(String newName, int newVersion, String newDescription) {
        return new Machine(newName, newVersion, type, newDescription, hardware, sources);
    }

    /** This machine with more sources, which replace any at the same pointers. */
    public Machine withSources(Map<String, Source> more) {
        Map<String, Source> all = new LinkedHashMap<>(sources);
        all.putAll(more);
        return new Machine(name, version, type, description, hardware, all);
    }

    /** The source of the value at a pointer: its own, or else that of the nearest object that holds it. */
    public Optional<Source> sourceOf(String pointer) {
        for (String at = pointer; !at.isEmpty(); at = at.substring(0, Math.max(0, at.lastIndexOf('/')))) {
            if (sources.containsKey(at)) {
                return Optional.of(sources.get(at));
            }
        }
        return Optional.empty();
    }

    /** The source of an object that changed in part passes to those of its fields that did not. */
    private void keepUnchanged(String pointer, Source source, ObjectNode merged, Map<String, Source> kept) {
        JsonNode before = hardware.at(pointer);
        if (before.equals(merged.at(pointer))) {
            kept.put(pointer, source);
            return;
        }
        for (String field : before.propertyNames()) {
            String child = Violation.child(pointer, field);
            if (!sources.containsKey(child)) {
                keepUnchanged(child, source, merged, kept);
            }
        }
    }
}
