package dev.dryrack.text;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What launchers and log collectors put before each line. No tool is known by name: whatever stands before a heading
 * that a reader knows is a prefix, and so is anything of the same shape on another line.
 *
 * <p>From {@code [pod/web-1] # Size} the shape is a name in brackets, so {@code [pod/web-2] 8 1.25} is the row {@code 8
 * 1.25} of the task {@code [pod/web-2]}.
 */
public final class LinePrefix {
    /** @param task the prefix less its clock, which is equal for the lines of one process */
    public record Split(String task, String rest) {}

    private static final int MAX_LENGTH = 300;
    private static final int MAX_SHAPES = 8;
    private static final String NAME = "[\\w./+-]++";
    private static final Pattern TOKEN = Pattern.compile("(" + NAME + ")|\\S");
    private static final Pattern CLOCK = Pattern.compile(String.join(
            "|",
            "(?:\\d\\d[:.]){2}\\d\\d(?:[.,]\\d+)?(?: ?[AP]M)?",
            "\\d{2,4}[-/]\\d\\d[-/]\\d{2,4}",
            "\\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\\b|\\b[A-Z][a-z]{2} \\d\\d?\\b",
            "(?<![\\d.])\\d+\\.\\d+(?![\\d.])|\\d{10,}| "));

    private final List<Pattern> shapes;
    private final List<Pattern> bracketed;

    private LinePrefix(List<String> shapes) {
        this.shapes = shapes.stream().map(Pattern::compile).toList();
        this.bracketed = this.shapes.stream()
                .filter(shape -> shape.pattern().startsWith(Pattern.quote("[")))
                .toList();
    }

    /**
     * @param lines with single spaces between their words
     * @param heading matches from the first character that the tool itself prints on a line
     */
    public static LinePrefix learn(Stream<String> lines, Pattern heading) {
        return new LinePrefix(lines.flatMap(line -> {
                    Matcher found = heading.matcher(line).region(0, Math.min(line.length(), 2 * MAX_LENGTH));
                    return found.find() ? Stream.of(line.substring(0, found.start())) : Stream.empty();
                })
                .filter(prefix -> prefix.length() <= MAX_LENGTH && !prefix.matches("[# ]*"))
                .map(LinePrefix::shapeOf)
                .distinct()
                .limit(MAX_SHAPES)
                .sorted(comparingInt(String::length).reversed())
                .toList());
    }

    /** Names may differ from line to line, and punctuation may not. With no punctuation, only digits may. */
    private static String shapeOf(String prefix) {
        boolean punctuated = TOKEN.matcher(prefix).results().anyMatch(token -> token.group(1) == null);
        String shape = TOKEN.matcher(prefix)
                .results()
                .map(token -> {
                    if (token.group(1) == null) {
                        return Pattern.quote(token.group());
                    }
                    return punctuated ? NAME : Pattern.quote(token.group()).replaceAll("\\d+", "\\\\E\\\\d++\\\\Q");
                })
                .collect(joining(" ?"));
        // "node1: " must not take the start of "node1:4100:4100".
        return prefix.matches(".*\\w:? ") ? shape + "(?= |$)" : shape;
    }

    public Split split(String line) {
        for (Pattern shape : shapes) {
            Matcher prefix = shape.matcher(line);
            if (prefix.lookingAt()) {
                return new Split(
                        CLOCK.matcher(prefix.group()).replaceAll(""),
                        line.substring(prefix.end()).strip());
            }
        }
        return new Split("", line);
    }

    /** A launcher that tags each write, and not each line, leaves its tag inside a row that is printed in pieces. */
    public String withoutTags(String row) {
        String text = row;
        for (Pattern shape : bracketed) {
            text = shape.matcher(text).replaceAll(" ");
        }
        return text;
    }
}
