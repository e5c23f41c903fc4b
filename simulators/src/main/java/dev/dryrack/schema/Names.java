package dev.dryrack.schema;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** How names are written in JSON, and what to say about one that is not known. */
public final class Names {
    private static final int MAX_QUOTED = 60;
    private static final int MAX_LISTED = 50;
    private static final Pattern WORD_START = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|_");

    private static final Pattern SPACE_AT_AN_END = Pattern.compile("^[\\p{Z}\\p{Cf}]|[\\p{Z}\\p{Cf}]$");

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}]");

    private static final ClassValue<List<String>> OF_CONSTANTS = new ClassValue<>() {
        @Override
        protected List<String> computeValue(Class<?> type) {
            return Arrays.stream(type.getEnumConstants())
                    .map(constant -> spell((Enum<?>) constant))
                    .toList();
        }
    };

    private Names() {}

    /** For example: {@code unknown algorithm "rung"; did you mean "ring"? Choose from: ring, binomial}. */
    public static String unknown(String what, String given, Collection<String> known) {
        String choices = known.stream().limit(MAX_LISTED).collect(joining(", "));
        return "unknown " + what + " " + quote(given)
                + nearest(given, known)
                        .map(name -> "; did you mean \"" + name + "\"?")
                        .orElse(".")
                + (known.isEmpty() ? "" : " Choose from: " + choices + (known.size() > MAX_LISTED ? ", ..." : ""));
    }

    /** Users' text, made short and printable for a message. */
    public static String quote(String text) {
        return "\"" + printable(text, MAX_QUOTED) + "\"";
    }

    /** With nothing that a terminal would obey or a database refuse, and with "..." for what is past the length. */
    public static String printable(String text, int maxLength) {
        String shown = text.length() > maxLength ? text.substring(0, maxLength) + "..." : text;
        return UNPRINTABLE.matcher(shown).replaceAll("?");
    }

    /** Refuses a name or label that is too long, or holds what cannot be shown or stored. */
    public static void requirePlainText(String pointer, String text, int maxLength) {
        if (text.length() > maxLength) {
            throw new InvalidInputException(pointer, "expected at most " + maxLength + " characters");
        }
        if (text.codePoints().anyMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE)) {
            throw new InvalidInputException(pointer, "expected text without control characters");
        }
    }

    /** The same for a name that things are looked up by, where a space at either end would go unseen. */
    public static void requireName(String pointer, String name, int maxLength) {
        requirePlainText(pointer, name, maxLength);
        if (name.isEmpty() || SPACE_AT_AN_END.matcher(name).find()) {
            throw new InvalidInputException(pointer, "expected a name, with no space at its start or end");
        }
    }

    /** The name of an enum constant in JSON: {@code REDUCE_SCATTER} is {@code reduce-scatter}. */
    @SuppressWarnings("EnumOrdinal") // The list is made from the same enum.
    public static String of(Enum<?> constant) {
        return OF_CONSTANTS.get(constant.getDeclaringClass()).get(constant.ordinal());
    }

    private static String spell(Enum<?> constant) {
        try {
            Named named = constant.getDeclaringClass().getField(constant.name()).getAnnotation(Named.class);
            return named == null ? kebab(constant.name()) : named.value();
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The tag of a record under a sealed interface: {@code FatTree} is {@code fat-tree}. */
    public static String of(Class<?> type) {
        Named named = type.getAnnotation(Named.class);
        return named == null ? kebab(type.getSimpleName()) : named.value();
    }

    private static String kebab(String name) {
        return WORD_START.matcher(name).replaceAll("-").toLowerCase(Locale.ROOT);
    }

    private static Optional<String> nearest(String given, Collection<String> known) {
        String wanted = given.toLowerCase(Locale.ROOT);
        var distance = new LevenshteinDistance(Math.min(8, Math.max(2, given.length() / 2)));
        return known.stream()
                .map(name -> Map.entry(name, distance.apply(wanted, name.toLowerCase(Locale.ROOT))))
                .filter(entry -> entry.getValue() >= 0)
                .min(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }
}
