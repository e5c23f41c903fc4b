package dev.dryrack.cluster.replay;

import com.carrotsearch.hppc.IntDoubleHashMap;
import dev.dryrack.cluster.program.Execution;
import dev.dryrack.cluster.replay.ReplayDetails.ProfiledStep;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The steps that a profiler marked, and how long the same stretch of each rank takes in the simulation. */
final class ProfiledSteps implements Execution.Observer {
    private static final int MOST_REPORTED = 100;

    /** It lasts from the end of one operation to the end of another. */
    private record Stretch(String name, double recorded, int from, int to) {}

    private final List<Stretch> stretches = new ArrayList<>();
    private final IntDoubleHashMap ends = new IntDoubleHashMap();

    void add(String name, double recorded, int from, int to) {
        stretches.add(new Stretch(Trace.shortened(name), recorded, from, to));
        ends.put(from, 0);
        ends.put(to, 0);
    }

    boolean isEmpty() {
        return stretches.isEmpty();
    }

    @Override
    public void ended(int operation, double time) {
        if (ends.containsKey(operation)) {
            ends.put(operation, time);
        }
    }

    List<ProfiledStep> longest() {
        Map<String, ProfiledStep> byName = new LinkedHashMap<>();
        for (Stretch stretch : stretches) {
            byName.merge(
                    stretch.name,
                    new ProfiledStep(stretch.name, stretch.recorded, ends.get(stretch.to) - ends.get(stretch.from)),
                    (a, b) -> new ProfiledStep(
                            a.name(),
                            Math.max(a.recordedMicroseconds(), b.recordedMicroseconds()),
                            Math.max(a.simulatedMicroseconds(), b.simulatedMicroseconds())));
        }
        return byName.values().stream().limit(MOST_REPORTED).toList();
    }
}
