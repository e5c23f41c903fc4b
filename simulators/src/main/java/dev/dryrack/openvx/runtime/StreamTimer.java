package dev.dryrack.openvx.runtime;

import dev.dryrack.engine.Engine;
import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.plan.TiledGroup;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps several frames on the chip at once. Each has its own buffers and barriers, and all share the cores, DMA engines and
 * links, so one computes while another fills its buffers, waits at a barrier or combines partial results. When a frame ends
 * the next takes its place. The first round of frames fills the pipeline, and the second is measured.
 */
final class StreamTimer {
    private final FramePlan plan;
    private final int inFlight;
    private final ChipLinks links;
    private final Engine engine;
    private final List<Superstep> supersteps = new ArrayList<>();
    private final List<Double> ends = new ArrayList<>();

    StreamTimer(FramePlan plan, int inFlight) {
        this.plan = plan;
        this.inFlight = inFlight;
        links = new ChipLinks(plan.chip());
        engine = links.engine();
        for (TiledGroup stage : plan.stages()) {
            supersteps.add(new TileSuperstep(plan, stage));
            CombineSuperstep.after(plan, stage).ifPresent(supersteps::add);
        }
    }

    /** @param latency of a frame alone, over which the first frames' starts are spread */
    StreamTime run(double latency, Runnable checkpoint) {
        for (int frame = 0; frame < inFlight; frame++) {
            engine.timer(latency * frame / inFlight, () -> start(0));
        }
        engine.run(checkpoint);
        double measured = (ends.get(2 * inFlight - 1) - ends.get(inFlight - 1)) / inFlight;
        // A short stretch can run ahead on work done before it, which no stream can keep up.
        return new StreamTime(Math.max(measured, links.busiest() / ends.size()), inFlight, links.transfers());
    }

    private void start(int superstep) {
        if (superstep == supersteps.size()) {
            ends.add(engine.now());
            if (ends.size() < 2 * inFlight) {
                start(0);
            }
            return;
        }
        int clusters = plan.costs().clusters();
        int[] awaited = {clusters};
        Runnable arrive = () -> {
            if (--awaited[0] == 0) {
                engine.timer(plan.chip().barrierTime(clusters), () -> start(superstep + 1));
            }
        };
        for (int cluster = 0; cluster < clusters; cluster++) {
            new ClusterRun(supersteps.get(superstep), cluster, plan.costs().buffers(), links, null, arrive).advance();
        }
    }
}
