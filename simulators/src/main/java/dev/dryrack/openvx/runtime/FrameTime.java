package dev.dryrack.openvx.runtime;

import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.openvx.plan.FramePlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One frame, timed.
 *
 * @param time in microseconds
 * @param ddrBytes read from DDR and written to it
 * @param peerBytes moved from cluster to cluster
 */
public record FrameTime(double time, List<GroupTime> stages, long ddrBytes, long peerBytes) {
    public static FrameTime time(FramePlan plan, Runnable checkpoint, @Nullable ChromeTrace trace) {
        return new FrameTimer(plan, checkpoint, trace).run();
    }
}
