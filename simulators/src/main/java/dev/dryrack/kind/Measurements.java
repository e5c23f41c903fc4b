package dev.dryrack.kind;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A finished job, as an {@link Analysis} sees it.
 *
 * @param kind the name of the {@link Simulator} that would simulate the same points
 * @param hosts those that ran it, where that is known
 * @param details those of its provenance, such as its device and what its log shows
 * @param failure why it is broken, if it crashed, gave wrong values or did not finish
 * @param unreadable why nothing is known of it, for a log that could not be read
 */
public record Measurements(
        String id,
        String name,
        String kind,
        Map<String, Metric> metrics,
        List<Sample> samples,
        List<String> hosts,
        Map<String, String> details,
        @Nullable String failure,
        @Nullable String unreadable) {
    /** The warning of a point that the tool's own validation failed. */
    public static final String MARKED_WRONG = "the tool marks this row's results as wrong";

    /** A point's warning of a host whose link is slower than the others' begins so, and then has its name and a colon. */
    public static final String SLOW_LINK = "slow link at ";

    /** A sound run, on hosts that are not known. */
    public Measurements(String id, String name, String kind, Map<String, Metric> metrics, List<Sample> samples) {
        this(id, name, kind, metrics, samples, List.of(), Map.of(), null, null);
    }

    /** The hosts in which at least half of the points found a slow link, each with one point's evidence. */
    public Map<String, String> slowLinks() {
        Map<String, List<String>> evidence = new TreeMap<>();
        samples.stream()
                .flatMap(sample -> sample.warnings().stream())
                .filter(warning -> warning.startsWith(SLOW_LINK))
                .map(warning -> warning.substring(SLOW_LINK.length()).split(": ", 2))
                .forEach(parts -> evidence.computeIfAbsent(parts[0], host -> new ArrayList<>())
                        .add(parts[1]));
        Map<String, String> slow = new TreeMap<>();
        evidence.forEach((host, found) -> {
            if (2 * found.size() >= samples.size()) {
                slow.put(host, found.get(0));
            }
        });
        return slow;
    }

    public static Measurements ofUnreadable(String id, String why) {
        return new Measurements(id, id, "", Map.of(), List.of(), List.of(), Map.of(), null, why);
    }

    /**
     * A point that has metrics.
     *
     * @param spec the job's spec with this point's {@code params} put in
     */
    public record Sample(ObjectNode params, ObjectNode spec, Map<String, Double> metrics, List<String> warnings) {}
}
