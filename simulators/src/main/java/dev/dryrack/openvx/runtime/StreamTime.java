package dev.dryrack.openvx.runtime;

import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.plan.GraphPlanner;

/**
 * A stream of frames, timed.
 *
 * @param period microseconds from one frame to the next
 * @param framesInFlight 1 if overlapping frames gains nothing, or they do not fit
 * @param transfers that were simulated for it
 */
public record StreamTime(double period, int framesInFlight, long transfers) {
    /** A frame that keeps a resource this busy leaves no room for another. */
    private static final double SATURATED = 0.99;

    /** @param alone the plan of {@code frame} */
    public static StreamTime time(FramePlan alone, FrameTime frame, Runnable checkpoint) {
        int frames = alone.graph().spec().framesInFlight();
        StreamTime inTurn = new StreamTime(frame.time(), 1, 0);
        if (frames == 1 || frame.busiest() >= SATURATED * frame.time()) {
            return inTurn;
        }
        StreamTime overlapped = GraphPlanner.share(alone, frames, checkpoint)
                .map(plan -> new StreamTimer(plan, frames).run(frame.time(), checkpoint))
                .orElse(inTurn);
        return overlapped.period < frame.time() ? overlapped : new StreamTime(frame.time(), 1, overlapped.transfers);
    }
}
