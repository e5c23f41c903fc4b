package dev.dryrack.analysis.logs;

import static java.util.Comparator.comparingInt;

import dev.dryrack.text.LinePrefix;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one task printed. A log has several where a launcher has interleaved the tables of several tasks.
 *
 * @param task its lines' prefix
 * @param debug NCCL's and RCCL's own lines, which land anywhere, also inside rows
 */
record Transcript(String task, List<Line> lines, List<Line> debug) {
    private static final Pattern TERMINAL_ESCAPE = Pattern.compile("\\e\\[[0-9;]{0,20}[A-Za-z]");

    /** A host's name may start with a digit only where it cannot be the end of a row's last figure. */
    private static final Pattern DEBUG = Pattern.compile(
            "(?:^\\w|(?<![A-Za-z])[A-Za-z])[\\w.-]{0,80}+:\\d{1,9}:\\d{1,9} \\[\\d{1,4}] .*|\\bNCCL (?:INFO|WARN) .*");

    private static final Pattern TIME_STAMP_AT_END = Pattern.compile("\\[\\d{4}-\\d\\d-\\d\\d[ \\d:.]*] ?$");

    /** Only where the commas cannot be decimal ones: in a size, before a point, or more than one. */
    private static final Pattern THOUSANDS =
            Pattern.compile("^\\d{1,3}(?:,\\d{3})+(?= )|(?<= )\\d{1,3}(?:(?:,\\d{3})+\\.\\d+|(?:,\\d{3}){2,})(?= |$)");

    private Transcript(String task) {
        this(task, new ArrayList<>(), new ArrayList<>());
    }

    /**
     * @param anchor where a tool's own text starts, on lines by which a prefix can be known
     * @param heads whether a line is a table's heading
     */
    static List<Transcript> of(String log, Pattern anchor, Predicate<Line> heads) {
        List<String> texts = log.lines().map(Transcript::tidy).toList();
        LinePrefix prefix = LinePrefix.learn(texts.stream().filter(text -> !text.contains("NCCL INFO")), anchor);
        Map<String, Transcript> tasks = new LinkedHashMap<>();
        for (int i = 0; i < texts.size(); i++) {
            LinePrefix.Split split = prefix.split(texts.get(i));
            boolean cut = i == texts.size() - 1 && !Character.isWhitespace(log.charAt(log.length() - 1));
            if (!split.rest().isEmpty()) {
                tasks.computeIfAbsent(split.task(), Transcript::new).add(i + 1, split.rest(), cut, prefix);
            }
        }
        if (tasks.size() <= 1) {
            return List.copyOf(tasks.values());
        }
        Map<Boolean, List<Transcript>> byTables = tasks.values().stream()
                .collect(Collectors.partitioningBy(task -> task.lines.stream().anyMatch(heads)));
        List<Transcript> withTables = byTables.getOrDefault(true, List.of());
        // The ranks of one run all print, and a prefix that counts lines is no task.
        if (withTables.size() <= 1 || withTables.stream().anyMatch(task -> task.lines.size() == 1)) {
            return List.of(merge(withTables.size() == 1 ? withTables.get(0).task : "", tasks.values()));
        }
        return Stream.concat(withTables.stream(), Stream.of(merge("", byTables.getOrDefault(false, List.of()))))
                .toList();
    }

    private static String tidy(String raw) {
        return String.join(
                " ",
                Line.words(
                        raw.indexOf('\u001b') < 0
                                ? raw
                                : TERMINAL_ESCAPE.matcher(raw).replaceAll("")));
    }

    private void add(int number, String whole, boolean cut, LinePrefix prefix) {
        String text = whole;
        if (text.contains("NCCL ") && text.length() <= Line.MAX_MATCHED) {
            Matcher note = DEBUG.matcher(text);
            if (note.find()) {
                debug.add(new Line(number, note.group(), cut));
                text = TIME_STAMP_AT_END
                        .matcher(text.substring(0, note.start()))
                        .replaceFirst("");
            }
        }
        if (!text.isEmpty()
                && text.length() <= Line.MAX_MATCHED
                && (Character.isDigit(text.charAt(0)) || text.charAt(0) == '[')) {
            text = tidy(prefix.withoutTags(text));
            text = text.indexOf(',') < 0
                    ? text
                    : THOUSANDS
                            .matcher(text)
                            .replaceAll(figure -> figure.group().replace(",", ""));
        }
        if (!text.isBlank()) {
            lines.add(new Line(number, text.strip(), cut));
        }
    }

    private static Transcript merge(String task, Collection<Transcript> parts) {
        return new Transcript(task, inOrder(parts, Transcript::lines), inOrder(parts, Transcript::debug));
    }

    private static List<Line> inOrder(Collection<Transcript> parts, Function<Transcript, List<Line>> linesOf) {
        return parts.stream()
                .flatMap(part -> linesOf.apply(part).stream())
                .sorted(comparingInt(Line::number))
                .toList();
    }

    /** The lines of both kinds with numbers above the first and up to the second. */
    Transcript between(int after, int last) {
        return new Transcript(task, slice(lines, after, last), slice(debug, after, last));
    }

    private static List<Line> slice(List<Line> lines, int after, int last) {
        return lines.subList(countUpTo(lines, after), countUpTo(lines, last));
    }

    private static int countUpTo(List<Line> lines, int number) {
        int found = Collections.binarySearch(lines, new Line(number, "", false), comparingInt(Line::number));
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** The host that pdsh, clush and their like put before each line. */
    Optional<String> host() {
        return task.matches("[A-Za-z][\\w.-]*:") ? Optional.of(task.substring(0, task.length() - 1)) : Optional.empty();
    }
}
