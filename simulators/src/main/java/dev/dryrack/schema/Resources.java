package dev.dryrack.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import tools.jackson.databind.JsonNode;

/** The files that Dryrack ships. */
public final class Resources {
    private Resources() {}

    /** @param path from the root of the class path */
    public static String text(String path) {
        try (InputStream in = requireNonNull(Resources.class.getResourceAsStream(path), path)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static JsonNode json(String path) {
        return Json.MAPPER.readTree(text(path));
    }

    /** A plain record, or an array of them. */
    public static <T> T json(String path, Class<T> type) {
        return Json.MAPPER.readValue(text(path), type);
    }
}
