package dev.dryrack.openvx.runtime;

import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.openvx.plan.FramePlan;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One frame, timed.
 *
 * @param time in microseconds
 * @param ddrBytes read from DDR and written to it
 * @param peerBytes moved from cluster to cluster
 * @param busiest for how long the busiest link, or the busiest cluster's cores, were in use
 */
public record FrameTime(
        double time, List<GroupTime> stages, long ddrBytes, long peerBytes, double busiest, long transfers) {
    public static FrameTime time(FramePlan plan, Runnable checkpoint, @Nullable ChromeTrace trace) {
        return new FrameTimer(plan, checkpoint, trace).run();
    }

    /** That of the stages that take the most time. */
    public ChipResource limit() {
        return Collections.max(
                List.of(ChipResource.values()),
                Comparator.comparingDouble(each -> stages.stream()
                        .filter(stage -> stage.limit() == each)
                        .mapToDouble(GroupTime::total)
                        .sum()));
    }
}
