package dev.dryrack.api.http;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the query parameters that routes have in common. */
public final class Queries {
    public static final String DEFAULT_LIMIT = "100";
    public static final String MAX_LIMIT = "1000";

    private static final int MAX_SAMPLE = 20_000;
    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Queries() {}

    public static Optional<UUID> uuid(String text) {
        return Optional.of(text).filter(ID.asMatchPredicate()).map(UUID::fromString);
    }

    public static int sample(int count) {
        return within("sample", count, 2, MAX_SAMPLE);
    }

    public static int limit(int limit) {
        return within("limit", limit, 1, Integer.parseInt(MAX_LIMIT));
    }

    private static int within(String name, int value, int min, int max) {
        if (value < min || value > max) {
            throw new InvalidInputException("/" + name, "expected a whole number from " + min + " to " + max);
        }
        return value;
    }

    /** A cursor that is a number, or {@code first} if there is none. */
    public static long cursor(@Nullable String cursor, long first) {
        if (cursor == null || cursor.isEmpty()) {
            return first;
        }
        if (!cursor.matches("\\d{1,18}")) {
            throw new InvalidInputException("/cursor", "expected the value that the page before had as next");
        }
        return Long.parseLong(cursor);
    }

    /** The constant with this name, or null if no name is given. */
    public static <E extends Enum<E>> @Nullable E choice(String parameter, @Nullable String name, Class<E> type) {
        if (name == null || name.isEmpty()) {
            return null;
        }
        List<String> names =
                Arrays.stream(type.getEnumConstants()).map(Names::of).toList();
        int index = names.indexOf(name.toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new InvalidInputException("/" + parameter, Names.unknown(parameter, name, names));
        }
        return type.getEnumConstants()[index];
    }

    /** A filter that was left empty, as a form sends it, is no filter. */
    public static @Nullable String text(@Nullable String value) {
        return value == null || value.isEmpty() ? null : value;
    }

    /** Every value of a repeated parameter. Spring would split a single one at its commas. */
    public static List<String> all(HttpServletRequest request, String parameter) {
        return Stream.ofNullable(request.getParameterValues(parameter))
                .flatMap(Arrays::stream)
                .filter(value -> !value.isEmpty())
                .toList();
    }
}
