package dev.dryrack.analysis.logs;

import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether the two ranks of a test shared a node, which OSU never prints.
 *
 * @param assumed whether nothing settled it, so that two nodes were taken
 */
record PairPlacement(RankLayout layout, boolean assumed) {
    /** No network's ping-pong is quicker than this many microseconds, and one through shared memory usually is. */
    private static final double QUICKEST_NETWORK = 0.6;

    private static final Pattern UCX_LANES = Pattern.compile("int(?:er|ra)-node cfg#");
    private static final Pattern UCX_NETWORK = Pattern.compile("inter-node cfg#");

    /**
     * @param said the node count that a script printed
     * @param timeColumn where a row has its latency, or -1
     */
    static PairPlacement of(Section section, Hints hints, @Nullable Integer said, int timeColumn, Tables tables) {
        LaunchLine launch = section.launch();
        Integer nodes = Stream.of(said, launch.layout().map(RankLayout::nodes).orElse(launch.nodes()), hints.nodes())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (nodes != null) {
            return new PairPlacement(RankLayout.ofPair(nodes == 1), false);
        }
        if (section.setting(UCX_LANES).isPresent()) {
            return new PairPlacement(
                    RankLayout.ofPair(section.setting(UCX_NETWORK).isEmpty()), false);
        }
        boolean tooQuick = timeColumn >= 0
                && section.body().stream()
                        .filter(Line::isRow)
                        .limit(1)
                        .map(Line::words)
                        .anyMatch(words ->
                                words.size() > timeColumn && Line.number(words.get(timeColumn)) < QUICKEST_NETWORK);
        if (tooQuick) {
            tables.warn(
                    section.heading().number(),
                    "taken as within one node, since no network is so quick; if it was not, give nodes");
        }
        return new PairPlacement(RankLayout.ofPair(tooQuick), !tooQuick);
    }
}
