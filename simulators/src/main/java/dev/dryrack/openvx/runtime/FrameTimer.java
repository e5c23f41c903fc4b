package dev.dryrack.openvx.runtime;

import static java.util.Objects.requireNonNull;

import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.engine.Engine;
import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.plan.TiledGroup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a plan's supersteps one after another, with a barrier after each. */
final class FrameTimer {
    private final FramePlan plan;
    private final ChipLinks links;
    private final Engine engine;
    private final Runnable checkpoint;
    private final @Nullable ChromeTrace trace;
    private final double barrier;

    FrameTimer(FramePlan plan, Runnable checkpoint, @Nullable ChromeTrace trace) {
        this.plan = plan;
        this.checkpoint = checkpoint;
        this.trace = trace;
        links = new ChipLinks(plan.chip());
        engine = links.engine();
        barrier = plan.chip().barrierTime(plan.costs().clusters());
    }

    FrameTime run() {
        List<GroupTime> stages = new ArrayList<>();
        for (TiledGroup stage : plan.stages()) {
            stages.add(run(stage));
        }
        return new FrameTime(
                engine.now(), stages, links.ddrBytes(), links.peerBytes(), links.busiest(), links.transfers());
    }

    private GroupTime run(TiledGroup stage) {
        double began = engine.now();
        double[] earlier = links.busyTimes();
        ClusterRun last = run(new TileSuperstep(plan, stage));
        Map<ChipResource, Double> busy = new EnumMap<>(ChipResource.class);
        busy.put(ChipResource.NOC, links.nocBusySince(earlier));
        busy.put(ChipResource.DDR, links.ddrBusySince(earlier));
        busy.put(
                ChipResource.DMA_STARTUP,
                last.startups() * plan.chip().dma().startup().microseconds());
        ChipResource transferLimit =
                Collections.max(busy.keySet(), Comparator.comparing(limit -> requireNonNull(busy.get(limit))));
        busy.put(ChipResource.COMPUTE, last.computeTime());

        double tiled = engine.now();
        CombineSuperstep.after(plan, stage).ifPresent(this::run);
        return new GroupTime(
                last.usefulTime(),
                Math.max(0, last.computeTime() - last.usefulTime()),
                Math.max(0, last.finishedAt() - began - last.computeTime()),
                engine.now() - tiled,
                barrier,
                transferLimit,
                busy);
    }

    /** Gives the cluster that reached the barrier last. */
    private ClusterRun run(Superstep superstep) {
        checkpoint.run();
        List<ClusterRun> clusters = IntStream.range(0, plan.costs().clusters())
                .mapToObj(cluster ->
                        new ClusterRun(superstep, cluster, plan.costs().buffers(), links, trace, () -> {}))
                .toList();
        clusters.forEach(ClusterRun::advance);
        engine.run(checkpoint);
        engine.timer(barrier, () -> {});
        engine.run();
        if (trace != null && clusters.size() > 1) {
            for (ClusterRun cluster : clusters) {
                trace.span("cluster " + cluster.cluster(), "cores", "synchronise", cluster.finishedAt(), engine.now());
            }
        }
        return Collections.max(clusters, Comparator.comparingDouble(ClusterRun::finishedAt));
    }
}
