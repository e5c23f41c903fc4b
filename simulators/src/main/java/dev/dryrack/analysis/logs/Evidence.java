package dev.dryrack.analysis.logs;

import static java.util.Comparator.comparingLong;

import dev.dryrack.job.Provenance;
import dev.dryrack.schema.Names;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a log shows besides its figures. A job keeps it among the details of its provenance. */
public final class Evidence {
    /** The names of the run's devices, with " + " between them if they differ. */
    static final String DEVICE = "device";

    /** What its reader could not be sure of. */
    static final String DOUBTS = "doubts";

    /** That of its table's heading. */
    static final String LINE = "line";

    private static final String PREFIX = "evidence.";
    private static final Pattern HOST = Pattern.compile("^(?:line \\d+: )?([\\w.-]+):\\d+:\\d+ \\[");

    private final Map<String, String> details;

    /** @param details of a job's provenance */
    public Evidence(Map<String, String> details) {
        this.details = details;
    }

    public boolean shows(Sign sign) {
        return details.containsKey(key(sign));
    }

    /** The line that shows the first of these that the log has, as "line 12: its text". */
    public Optional<String> quote(Sign... signs) {
        return Stream.of(signs)
                .flatMap(sign -> Stream.ofNullable(details.get(key(sign))))
                .findFirst();
    }

    /** That of a sign which has one. */
    public Optional<Long> number(Sign sign) {
        return Optional.ofNullable(details.get(key(sign) + ".number")).map(Long::valueOf);
    }

    /** As its driver names it. */
    public Optional<String> device() {
        return Optional.ofNullable(details.get(DEVICE));
    }

    public Optional<String> doubts() {
        return Optional.ofNullable(details.get(DOUBTS));
    }

    /** The details that say what was run. Where a line stands in its log, and when it was printed, do not. */
    public Map<String, String> asInputs() {
        Map<String, String> inputs = new LinkedHashMap<>(details);
        inputs.keySet().removeAll(Set.of(LINE, DOUBTS, Provenance.MEASURED_AT));
        Stream.of(Sign.values()).forEach(sign -> inputs.replace(key(sign), "shown"));
        return inputs;
    }

    static String key(Sign sign) {
        return PREFIX + Names.of(sign);
    }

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
                sign.in(line).ifPresent(match -> {
                    if (match.groupCount() > 0) {
                        counts.computeIfAbsent(sign, any -> new TreeMap<>())
                                .merge(hostOf(line), new Count(line, count(match)), Count::larger);
                    } else {
                        details.computeIfAbsent(key(sign), any -> quoted(line, safePart(line, match)));
                    }
                });
            }
        }
        counts.forEach((sign, byHost) -> {
            Count least = Collections.min(byHost.values(), comparingLong(Count::number));
            details.put(key(sign), quoted(least.line, least.line.text()));
            details.put(key(sign) + ".number", Long.toString(least.number));
        });
        return details;
    }

    /** The lines that may tell how a run was set up: debug lines first, and no variable that a script comments out. */
    static List<Line> settings(Transcript run) {
        return Stream.concat(
                        run.debug().stream(),
                        run.lines().stream()
                                .filter(line -> !line.isRow())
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
