package dev.dryrack.openvx.runtime;

import static java.util.Objects.requireNonNull;

import dev.dryrack.engine.ChromeTrace;
import dev.dryrack.engine.Engine;
import dev.dryrack.openvx.graph.Step;
import dev.dryrack.openvx.kernel.Reduction;
import dev.dryrack.openvx.plan.Plan;
import dev.dryrack.openvx.plan.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a plan's phases one after another, with a barrier after each. */
final class FrameTimer {
    private final Plan plan;
    private final Fabric fabric;
    private final Engine engine;
    private final Runnable checkpoint;
    private final @Nullable ChromeTrace trace;
    private final double barrier;

    FrameTimer(Plan plan, Runnable checkpoint, @Nullable ChromeTrace trace) {
        this.plan = plan;
        this.checkpoint = checkpoint;
        this.trace = trace;
        fabric = new Fabric(plan.chip());
        engine = fabric.engine();
        barrier = plan.chip().barrierTime(plan.costs().clusters());
    }

    Frame run() {
        List<StageTime> stages = new ArrayList<>();
        for (Stage stage : plan.stages()) {
            stages.add(run(stage));
        }
        return new Frame(engine.now(), stages, fabric.ddrBytes(), fabric.peerBytes());
    }

    private StageTime run(Stage stage) {
        double began = engine.now();
        double[] earlier = fabric.busyTimes();
        ClusterRun last = run(new TilePhase(plan, stage));
        Map<Limit, Double> busy = new EnumMap<>(Limit.class);
        busy.put(Limit.NOC, fabric.nocBusySince(earlier));
        busy.put(Limit.DDR, fabric.ddrBusySince(earlier));
        busy.put(
                Limit.DMA_STARTUP, last.startups() * plan.chip().dma().startup().microseconds());
        Limit transferLimit =
                Collections.max(busy.keySet(), Comparator.comparing(limit -> requireNonNull(busy.get(limit))));
        busy.put(Limit.COMPUTE, last.computeTime());

        double tiled = engine.now();
        List<Step> reductions = stage.group().steps().stream()
                .filter(step -> step.pass() instanceof Reduction)
                .toList();
        if (!reductions.isEmpty()) {
            run(new CombinePhase(plan, reductions));
        }
        return new StageTime(
                last.usefulTime(),
                Math.max(0, last.computeTime() - last.usefulTime()),
                Math.max(0, last.finishedAt() - began - last.computeTime()),
                engine.now() - tiled,
                barrier,
                transferLimit,
                busy);
    }

    /** Gives the cluster that reached the barrier last. */
    private ClusterRun run(Phase phase) {
        checkpoint.run();
        List<ClusterRun> clusters = IntStream.range(0, plan.costs().clusters())
                .mapToObj(cluster -> new ClusterRun(phase, cluster, plan.costs().buffers(), fabric, trace))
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
