package dev.dryrack.analysis.logs;

import static java.util.Comparator.comparingLong;

import dev.dryrack.analysis.evidence.Evidence;
import dev.dryrack.analysis.evidence.Sign;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the signs in the lines of a run. */
final class Signs {
    private static final Pattern HOST = Pattern.compile("^([\\w.-]+):\\d+:\\d+ \\[");

    private Signs() {}

    static String quoted(Line line, String text) {
        return "line " + line.number() + ": " + Line.printable(text);
    }

    /** The details for these lines. */
    static Map<String, String> in(Transcript run) {
        Map<String, String> details = new TreeMap<>();
        Map<Sign, Map<String, Count>> counts = new EnumMap<>(Sign.class);
        Sign[] signs = Sign.values();
        for (Line line : settings(run)) {
            for (Sign sign : signs) {
                sign.in(line.text()).ifPresent(match -> {
                    if (match.groupCount() > 0) {
                        counts.computeIfAbsent(sign, any -> new TreeMap<>())
                                .merge(hostOf(line), new Count(line, count(match)), Count::larger);
                    } else {
                        details.computeIfAbsent(Evidence.key(sign), any -> quoted(line, safePart(line, match)));
                    }
                });
            }
        }
        counts.forEach((sign, byHost) -> {
            Count least = Collections.min(byHost.values(), comparingLong(Count::number));
            details.put(Evidence.key(sign), quoted(least.line, least.line.text()));
            details.put(Evidence.numberKey(sign), Long.toString(least.number));
        });
        return details;
    }

    /** The lines that may tell how a run was set up: debug lines first, and no variable that a script comments out. */
    static List<Line> settings(Transcript run) {
        return Stream.concat(
                        run.debug().stream(),
                        run.lines().stream()
                                .filter(line -> !line.isRow() && line.text().length() <= Line.MAX_MATCHED)
                                .filter(line -> !line.text().matches("# ?(?:export |-x )?[A-Z_]+=(?!.*_perf).*")))
                .toList();
    }

    /** A command line may set secrets beside the variable that matters. */
    private static String safePart(Line line, Matcher match) {
        return line.text().contains("=") && !HOST.matcher(line.text()).find() ? match.group() : line.text();
    }

    private static String hostOf(Line line) {
        return line.find(HOST).map(host -> host.group(1)).orElse("");
    }

    /** A figure, or the length of a list such as {@code [0]mlx5_0:1/IB [1]mlx5_1:1/IB}. */
    private static long count(Matcher match) {
        String found = match.group(1) == null ? match.group(2) : match.group(1);
        return found.contains("[") ? found.chars().filter(c -> c == '[').count() : Long.parseLong(found);
    }

    private record Count(Line line, long number) {
        Count larger(Count other) {
            return other.number > number ? other : this;
        }
    }
}
