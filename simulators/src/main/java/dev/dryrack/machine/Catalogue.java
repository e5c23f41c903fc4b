package dev.dryrack.machine;

import static java.util.Objects.requireNonNull;

import dev.dryrack.schema.Binder;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Violation;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The machines that Dryrack ships. The latest version of each is the resource {@code machines/NAME.json}, and earlier
 * ones stay as {@code machines/NAME@VERSION.json} for the jobs that used them. A file with a {@code base},
 * which is a {@code NAME@VERSION}, holds only what differs from that.
 */
public final class Catalogue implements MachineLibrary {
    static final int MAX_NAME_LENGTH = 100;

    /** Before a name, it means the catalogue's machine even where a user's own has that name. */
    public static final String PREFIX = "catalogue:";

    private final List<MachineType<?>> types;
    private final List<String> names;
    private final Map<String, Object> bound = new ConcurrentHashMap<>();
    private final Map<String, Machine> loaded = new ConcurrentHashMap<>();

    public Catalogue(List<MachineType<?>> types) {
        this.types = List.copyOf(types);
        this.names = types.stream().flatMap(type -> type.catalogue().stream()).toList();
    }

    public List<MachineType<?>> types() {
        return types;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public Optional<Machine> find(String reference) {
        // The prefix stays in the name, so that a job which keeps the machine's reference finds the same one again.
        return reference.startsWith(PREFIX)
                ? findPlain(reference.substring(PREFIX.length()))
                        .map(machine ->
                                machine.named(PREFIX + machine.name(), machine.version(), machine.description()))
                : findPlain(reference);
    }

    private Optional<Machine> findPlain(String reference) {
        MachineName wanted = MachineName.parse(reference);
        if (!names().contains(wanted.name())) {
            return Optional.empty();
        }
        Integer version = wanted.version();
        return load(wanted.name())
                .filter(latest -> version == null || latest.version() == version)
                .or(() -> load(wanted.name() + "@" + version));
    }

    /**
     * Reads a user's own machine: {@code {name, base, overrides}}, or a whole description. Its version is 1, for
     * whoever stores it to raise.
     */
    public Machine define(JsonNode json, MachineLibrary bases) {
        boolean derived = json.has("base") || json.has("overrides");
        Machine machine = derived ? Binder.read(Variant.class, json, "").apply(bases) : Machine.fromJson(json);
        requireOwnName("/name", machine.name(), bases);
        Names.requirePlainText("/description", machine.description(), 2000);
        for (String pointer : machine.sources().keySet()) {
            if (!pointer.startsWith("/")) {
                throw new InvalidInputException(
                        Violation.child("/sources", pointer), "expected a JSON pointer, such as /network/link");
            }
        }
        machine.as(typeOf(machine), derived ? "/overrides" : "");
        return machine.named(machine.name(), 1, machine.description());
    }

    /** Refuses a name that a user's machine cannot have. One that it has already stays good. */
    public void requireOwnName(String pointer, String name, MachineLibrary library) {
        if (library.letsUserHave(name)) {
            return;
        }
        Names.requireName(pointer, name, MAX_NAME_LENGTH);
        if (name.matches("\\.+|.*[@/\\\\;%].*")) {
            throw new InvalidInputException(
                    pointer, "expected a name that can stand in a URL's path: no @ / \\ ; or %");
        }
        if (names().contains(name) || name.startsWith(PREFIX)) {
            throw new InvalidInputException(
                    pointer, Names.quote(name) + " is a catalogue machine; choose a name of your own");
        }
    }

    /** As {@link Machine#as}, but a catalogue machine without overrides is bound only once. */
    public <H> H hardwareOf(Machine machine, MachineType<H> type, String pointer) {
        return machine.equals(loaded.get(machine.name()))
                ? type.hardware().cast(bound.computeIfAbsent(machine.name(), name -> machine.as(type, pointer)))
                : machine.as(type, pointer);
    }

    public MachineType<?> typeOf(Machine machine) {
        for (MachineType<?> type : types) {
            if (type.name().equals(machine.type())) {
                return type;
            }
        }
        throw new InvalidInputException(
                "/type",
                Names.unknown(
                        "type",
                        machine.type(),
                        types.stream().map(MachineType::name).toList()));
    }

    private Optional<Machine> load(String file) {
        return Optional.ofNullable(loaded.computeIfAbsent(file, Catalogue::read));
    }

    private static Machine readVersion(String reference) {
        Machine latest = requireNonNull(read(MachineName.parse(reference).name()));
        return latest.reference().equals(reference) ? latest : requireNonNull(read(reference));
    }

    private static @Nullable Machine read(String file) {
        try (InputStream in = Catalogue.class.getResourceAsStream("/machines/" + file + ".json")) {
            if (in == null) {
                return null;
            }
            ObjectNode json = (ObjectNode) Json.MAPPER.readTree(in);
            JsonNode base = json.remove("base");
            return base == null
                    ? Machine.fromJson(json)
                    : Machine.fromJson(json).basedOn(readVersion(base.asString()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
