package dev.dryrack.analysis.logs;

import java.util.ArrayList;
import java.util.Iterator;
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
    private static final int MAX_MATCHED = 2048;

    private static final Pattern TERMINAL_ESCAPE = Pattern.compile("\\e\\[[0-9;]{0,20}[A-Za-z]");
    /** Open MPI's --tag-output, which also lands inside rows. */
    private static final Pattern TAG = Pattern.compile("\\[\\d{1,9},\\d{1,9}]<std(?:out|err)>:");
    /** srun --label, mpiexec -l, a time stamp from a container's log, and an e-mail's quote. */
    private static final Pattern PREFIX =
            Pattern.compile("\\d{1,9}:(?:\\s|$)|\\[\\d{1,9}]\\s|\\d{4}-\\d\\d-\\d\\dT[\\d:.]{8,18}Z\\s|>\\s");

    private static final Pattern NCCL_DEBUG =
            Pattern.compile("(?<![A-Za-z])[A-Za-z][\\w.-]{0,80}+:\\d{1,9}:\\d{1,9} \\[\\d{1,4}] .*");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}(\\.\\d{1,18})?([eE][-+]?\\d{1,2})?");

    /** The lines that have anything on them. */
    static List<Line> split(String log) {
        List<Line> lines = new ArrayList<>();
        int number = 0;
        for (Iterator<String> raw = log.lines().iterator(); raw.hasNext(); ) {
            String text = clean(raw.next());
            number++;
            if (!text.isEmpty()) {
                lines.add(new Line(
                        number, text, !raw.hasNext() && !Character.isWhitespace(log.charAt(log.length() - 1))));
            }
        }
        return lines;
    }

    private static String clean(String raw) {
        String text =
                raw.indexOf('\u001b') < 0 ? raw : TERMINAL_ESCAPE.matcher(raw).replaceAll("");
        text = String.join(" ", words(text.contains("<std") ? TAG.matcher(text).replaceAll(" ") : text));
        Matcher prefix = PREFIX.matcher(text);
        text = prefix.lookingAt() ? text.substring(prefix.end()).strip() : text;
        boolean debug = text.contains(" NCCL ") && text.length() <= MAX_MATCHED;
        return debug ? NCCL_DEBUG.matcher(text).replaceFirst("").strip() : text;
    }

    List<String> words() {
        return words(text);
    }

    private static List<String> words(String text) {
        List<String> words = new ArrayList<>();
        for (var tokens = new StringTokenizer(text, " \t\f\u00a0\ufeff"); tokens.hasMoreTokens(); ) {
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
}
