package dev.dryrack.analysis.logs;

import dev.dryrack.schema.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringTokenizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line of a log, without what launchers and terminals add to it, and with single spaces between its words.
 *
 * @param number from 1
 * @param unterminated whether the text stops in this line, so that its last word may be cut
 */
record Line(int number, String text, boolean unterminated) {
    /** No tool prints a longer line of a table, and patterns are not tried on one. */
    static final int MAX_MATCHED = 4096;

    private static final int MAX_QUOTED = 200;
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}(\\.\\d{1,18})?([eE][-+]?\\d{1,2})?");

    List<String> words() {
        return words(text);
    }

    /** A network file system fills what it lost of a file with NULs. */
    static List<String> words(String text) {
        List<String> words = new ArrayList<>();
        for (var tokens = new StringTokenizer(text, " \t\f\0\u00a0\ufeff"); tokens.hasMoreTokens(); ) {
            words.add(tokens.nextToken());
        }
        return words;
    }

    /** Whether it begins with a whole number, as the rows of every table do. */
    boolean isRow() {
        int end = 0;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end > 0 && (end == text.length() || text.charAt(end) == ' ');
    }

    Optional<Matcher> find(Pattern pattern) {
        return text.length() > MAX_MATCHED
                ? Optional.empty()
                : Optional.of(pattern.matcher(text)).filter(Matcher::find);
    }

    /** A plain decimal number, or else NaN. */
    static double number(String word) {
        return NUMBER.matcher(word).matches() ? Double.parseDouble(word) : Double.NaN;
    }

    /** Short, and with nothing that a terminal would obey. */
    static String printable(String text) {
        return Names.printable(text, MAX_QUOTED);
    }
}
