package dev.dryrack.cluster.program;

import dev.dryrack.cluster.fabric.Loads;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Where the time of a program's slowest rank went, in microseconds. Computing, exposed time and pauses add up to the whole.
 *
 * @param communicationTime while any of its exchanges or messages was under way
 * @param exposed while it computed nothing, by the category of what it waited for, or {@link #WAITING}
 * @param byLabel how long its operations of each name took, together
 * @param loads what all ranks put on the links
 */
public record RankProfile(
        int rank,
        double time,
        double computeTime,
        double communicationTime,
        Map<String, Double> exposed,
        Map<String, Double> byLabel,
        Loads loads) {

    /** The time in an {@link Exchange.Whole} before its last member has come. */
    public static final String WAITING = "waiting for other ranks";

    public double exposedTime() {
        return exposed.values().stream().mapToDouble(time -> time).sum();
    }

    /** While it neither computed nor communicated. */
    public double pausedTime() {
        double rest = time - computeTime - exposedTime();
        return rest > 1e-9 * time ? rest : 0;
    }

    /** The weighted mean of two profiles of one program. A share past 1 extrapolates. */
    public RankProfile blend(double share, RankProfile other) {
        return times(share).plus(other.times(1 - share));
    }

    RankProfile times(double factor) {
        return new RankProfile(
                rank,
                time * factor,
                computeTime * factor,
                communicationTime * factor,
                times(exposed, factor),
                times(byLabel, factor),
                loads);
    }

    /** With a wait that nothing hides. */
    RankProfile delayed(String category, double delay) {
        return plus(new RankProfile(rank, delay, 0, delay, Map.of(category, delay), Map.of(), loads));
    }

    private RankProfile plus(RankProfile other) {
        return new RankProfile(
                rank,
                time + other.time,
                computeTime + other.computeTime,
                communicationTime + other.communicationTime,
                sum(exposed, other.exposed),
                sum(byLabel, other.byLabel),
                loads);
    }

    private static Map<String, Double> times(Map<String, Double> parts, double factor) {
        Map<String, Double> scaled = new LinkedHashMap<>(parts);
        scaled.replaceAll((name, time) -> time * factor);
        return scaled;
    }

    private static Map<String, Double> sum(Map<String, Double> a, Map<String, Double> b) {
        Map<String, Double> sum = new LinkedHashMap<>(a);
        b.forEach((name, time) -> sum.merge(name, time, Double::sum));
        return sum;
    }
}
