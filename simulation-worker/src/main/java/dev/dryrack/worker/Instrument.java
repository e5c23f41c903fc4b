package dev.dryrack.worker;

import dev.dryrack.job.Evaluation;
import dev.dryrack.job.MeasuredPlan;
import dev.dryrack.kind.Capability;
import dev.dryrack.kind.Context;
import java.util.Map;

/**
 * Real hardware that this worker measures points on, one at a time. To add a sort, implement this and hand it to {@link
 * Lanes#open}: taking turns, cancelling, time limits, retries and storing are then as for a simulated point.
 */
public interface Instrument {
    /** Which jobs it takes. */
    Capability capability();

    /** Whether it runs on this host's own processors, so that the worker's simulations must wait while it measures. */
    boolean usesHost();

    /** What a job's provenance is to say of it. It is asked once after each task. */
    Map<String, String> provenance();

    /**
     * @param plan of the sort that its capability draws
     * @throws InvalidInputException if the point cannot run here, which another try would not mend
     * @throws InstrumentFailure if another try might
     * @throws CancellationException if the context asked it to stop
     */
    Evaluation measure(MeasuredPlan<?> plan, int point, Context context);

    /** Lets go of what it holds, until its next point. */
    void release();
}
