package dev.dryrack.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A path under {@code /api/v1} with its query. Every part is escaped, so a user's text cannot name another route. */
public final class ApiPath {
    private final String text;

    private ApiPath(String text) {
        this.text = text;
    }

    public static ApiPath of(Object... segments) {
        return new ApiPath(Arrays.stream(segments).map(ApiPath::escape).collect(joining("/", "/api/v1/", "")));
    }

    /** This route with one more query parameter, unless the value is null. */
    public ApiPath with(String name, @Nullable Object value) {
        return value == null ? this : new ApiPath(text + (text.contains("?") ? "&" : "?") + name + "=" + escape(value));
    }

    private static String escape(Object part) {
        return URLEncoder.encode(part.toString(), UTF_8).replace("+", "%20");
    }

    @Override
    public String toString() {
        return text;
    }
}
