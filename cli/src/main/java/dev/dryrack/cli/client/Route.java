package dev.dryrack.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A path under {@code /api/v1} with its query. Every part is escaped, so a user's text cannot name another route. */
public final class Route {
    private final String text;

    private Route(String text) {
        this.text = text;
    }

    public static Route of(Object... segments) {
        return new Route(Arrays.stream(segments).map(Route::escape).collect(joining("/", "/api/v1/", "")));
    }

    /** This route with one more query parameter, unless the value is null. */
    public Route with(String name, @Nullable Object value) {
        return value == null ? this : new Route(text + (text.contains("?") ? "&" : "?") + name + "=" + escape(value));
    }

    private static String escape(Object part) {
        return URLEncoder.encode(part.toString(), UTF_8).replace("+", "%20");
    }

    @Override
    public String toString() {
        return text;
    }
}
