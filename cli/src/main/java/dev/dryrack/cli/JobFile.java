package dev.dryrack.cli;

import dev.dryrack.cli.failure.CommandFailure;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Json;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A job request in a file, whose {@code machine} and {@code file} fields may be paths relative to it. */
final class JobFile {
    /** Above any limit that a server would set, and low enough that a wrong file is refused at once. */
    private static final long MAX_BYTES = 256L << 20;

    /** Where the things that a job file points to are put. */
    interface Store {
        /** Gives the machine's {@code NAME@VERSION}. */
        String saveMachine(JsonNode description);

        /** Gives the id that the job is to name the file by. */
        String saveFile(String path, byte[] content);
    }

    private final Path file;
    private final Store store;
    private final Map<String, String> machines = new HashMap<>();
    private final Map<String, String> files = new HashMap<>();

    private JobFile(Path file, Store store) {
        this.file = file;
        this.store = store;
    }

    /** Reads a request, and replaces each path in it, swept ones too, with the name that the store gave. */
    static JsonNode load(Path file, Store store) {
        JsonNode request = withJson(file, json -> json);
        new JobFile(file, store).replacePaths(request);
        return request;
    }

    private void replacePaths(JsonNode request) {
        if (!(request instanceof ObjectNode fields)) {
            return;
        }
        replaceText(fields, "machine", this::machine);
        JsonNode sweep = request.path("sweep");
        for (JsonNode axis : sweep.isArray() ? sweep : List.of(sweep)) {
            if (axis instanceof ObjectNode paths) {
                replaceText(paths, "machine", this::machine);
            }
        }
        replaceFiles(request.path("spec"));
        replaceFiles(sweep);
    }

    private void replaceFiles(JsonNode node) {
        if (node instanceof ObjectNode fields) {
            List.copyOf(fields.propertyNames()).stream()
                    .filter(name -> name.equals("file") || name.endsWith(".file"))
                    .forEach(name -> replaceText(fields, name, this::file));
        }
        node.forEach(this::replaceFiles);
    }

    /** Replaces a field's text, or each text in its list. Anything else is left for validation to refuse. */
    private static void replaceText(ObjectNode parent, String name, UnaryOperator<String> replacement) {
        JsonNode value = parent.path(name);
        if (value.isString()) {
            parent.put(name, replacement.apply(value.stringValue()));
        } else if (value instanceof ArrayNode list) {
            for (int i = 0; i < list.size(); i++) {
                if (list.get(i).isString()) {
                    list.set(i, replacement.apply(list.get(i).stringValue()));
                }
            }
        }
    }

    private String machine(String value) {
        return value.toLowerCase(Locale.ROOT).endsWith(".json")
                ? machines.computeIfAbsent(value, path -> withJson(beside(path), store::saveMachine))
                : value;
    }

    /** A bare word that names no file is taken for the id of an earlier upload. */
    private String file(String value) {
        return value.matches("[\\w-]*") && !Files.isRegularFile(beside(value))
                ? value
                : files.computeIfAbsent(value, path -> store.saveFile(path, read(beside(path))));
    }

    private Path beside(String path) {
        try {
            return file.resolveSibling(path);
        } catch (InvalidPathException e) {
            throw new CommandFailure(file + " names a path that cannot be used: " + e.getReason(), e);
        }
    }

    /** Uses a JSON file, and names it in any complaint about its content. */
    static <T> T withJson(Path path, Function<JsonNode, T> use) {
        try {
            return use.apply(Json.parse(read(path)));
        } catch (InvalidInputException e) {
            throw new CommandFailure(path + ": " + e.getMessage(), e);
        }
    }

    private static byte[] read(Path path) {
        try {
            if (Files.size(path) > MAX_BYTES) {
                throw new CommandFailure(path + " is larger than " + (MAX_BYTES >> 20) + " MiB");
            }
            return Files.readAllBytes(path);
        } catch (NoSuchFileException e) {
            throw new CommandFailure("There is no file " + path, e);
        } catch (AccessDeniedException e) {
            throw new CommandFailure("Cannot read " + path + ": permission denied", e);
        } catch (IOException e) {
            throw new CommandFailure("Cannot read " + path + ": " + e.getMessage(), e);
        }
    }
}
