package dev.dryrack.analysis.logs;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.cluster.hardware.Server;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ranks that nccl-tests lists above its table. People shorten the list. */
record RankList(NavigableMap<Integer, Rank> ranks) {
    /** @param group which of several communicators that run at once it is in */
    record Rank(int group, String host, int device, String deviceName) {}

    private static final Pattern LINE =
            Pattern.compile("(?i)\\bRank (\\d{1,8}) (?:Group (\\d{1,8}) )?Pid \\d+ on (\\S+)"
                    + "(?: device (\\d{1,3})(?: \\[[^]]*] ?(.*))?)?");

    static RankList in(List<Line> lines) {
        NavigableMap<Integer, Rank> ranks = new TreeMap<>();
        lines.stream()
                .flatMap(line -> line.find(LINE).stream())
                .forEach(found -> ranks.put(
                        Integer.valueOf(found.group(1)),
                        new Rank(
                                Integer.parseInt(requireNonNullElse(found.group(2), "0")),
                                found.group(3),
                                Integer.parseInt(requireNonNullElse(found.group(4), "0")),
                                requireNonNullElse(found.group(5), ""))));
        return new RankList(ranks);
    }

    List<String> hosts() {
        return ranks.values().stream().map(Rank::host).distinct().toList();
    }

    Stream<String> devices() {
        return ranks.values().stream().map(Rank::deviceName);
    }

    boolean isSplit() {
        return ranks.values().stream().anyMatch(rank -> rank.group != 0);
    }

    /** The fewest ranks that the run can have had. */
    int least() {
        return ranks.isEmpty() ? 0 : ranks.lastKey() + 1;
    }

    /** The layout if the list is whole, which it may only seem to be. */
    Optional<RankLayout> whole() {
        return ranks.isEmpty() || ranks.size() < least()
                ? Optional.empty()
                : RankLayout.ofAnyTwo(hosts().size(), null, ranks.size());
    }

    /** The layout of so many ranks, if there is just one in which they fill node after node and the list fits. */
    Optional<RankLayout> abridged(int total) {
        List<RankLayout> fitting = IntStream.rangeClosed(1, Server.MAX_DEVICES)
                .filter(perNode -> !ranks.isEmpty() && total % perNode == 0 && fits(perNode))
                .mapToObj(perNode -> new RankLayout(total / perNode, perNode))
                .toList();
        return fitting.size() == 1 ? Optional.of(fitting.get(0)) : Optional.empty();
    }

    private boolean fits(int perNode) {
        // With a GPU of its own visible to each process, every rank has device 0.
        boolean numbered = ranks.values().stream().anyMatch(rank -> rank.device > 0);
        Map<Integer, String> hostOfNode = new HashMap<>();
        return ranks.entrySet().stream().allMatch(entry -> {
                    Rank rank = entry.getValue();
                    return hostOfNode
                                    .computeIfAbsent(entry.getKey() / perNode, node -> rank.host)
                                    .equals(rank.host)
                            && (!numbered || rank.device == entry.getKey() % perNode);
                })
                && hostOfNode.size() == hosts().size();
    }
}
