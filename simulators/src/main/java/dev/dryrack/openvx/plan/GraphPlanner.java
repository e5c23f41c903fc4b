package dev.dryrack.openvx.plan;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.openvx.chip.Manycore;
import dev.dryrack.openvx.graph.NodePass;
import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Plans a verified graph for a chip. */
public final class GraphPlanner {
    /** Bounds the search. Halos make far shorter chains of stencils stop paying. */
    public static final int MAX_FUSED = 32;

    private final VisionGraph graph;
    private final ChipCosts costs;
    private final Tiler tiler;

    private GraphPlanner(Manycore chip, VisionGraph graph) {
        this.graph = graph;
        PipelineSpec spec = graph.spec();
        int clusters = requireNonNullElse(spec.clusters(), chip.clusters());
        if (clusters > chip.clusters()) {
            throw new InvalidInputException(
                    "/spec/clusters", "the machine has " + chip.clusters() + " clusters, not " + clusters);
        }
        costs = new ChipCosts(chip, clusters, spec.buffers());
        tiler = new Tiler(spec, costs);
    }

    /** Refuses what can be seen at a glance not to run on this chip. */
    public static void requireRunnable(Manycore chip, VisionGraph graph) {
        Tiler tiler = new GraphPlanner(chip, graph).tiler;
        for (int step = 0; step < graph.steps().size(); step++) {
            chip.cycles(graph.steps().get(step).kernel());
            tiler.requireRoom(new FusedGroup(graph, step, step + 1));
        }
    }

    public static FramePlan plan(Manycore chip, VisionGraph graph, Runnable checkpoint) {
        GraphPlanner planner = new GraphPlanner(chip, graph);
        List<TiledGroup> stages = new ArrayList<>();
        for (FusedGroup group : planner.fuse(checkpoint)) {
            planner.addStages(group, stages, checkpoint);
        }
        return new FramePlan(graph, planner.costs, stages);
    }

    /** Cuts the steps into the runs whose forecasts add up to least, by dynamic programming. */
    private Deque<FusedGroup> fuse(Runnable checkpoint) {
        List<NodePass> steps = graph.steps();
        int longest = graph.spec().fusion() ? MAX_FUSED : 1;
        double[] best = new double[steps.size() + 1];
        FusedGroup[] last = new FusedGroup[steps.size() + 1];
        for (int end = 1; end <= steps.size(); end++) {
            checkpoint.run();
            for (int first = end - 1;
                    first >= Math.max(0, end - longest)
                            && FusedGroup.canPrecede(steps.get(first), steps.subList(first + 1, end));
                    first--) {
                FusedGroup group = new FusedGroup(graph, first, end);
                double total = best[first] + (longest == 1 ? 0 : tiler.forecast(group));
                if (first == end - 1 || total < best[end]) {
                    best[end] = total;
                    last[end] = group;
                }
            }
        }
        Deque<FusedGroup> groups = new ArrayDeque<>();
        for (int end = steps.size(); end > 0; end = last[end].first()) {
            groups.addFirst(last[end]);
        }
        return groups;
    }

    /** A group that was judged by its middle tile may not fit at another, and is then halved. */
    private void addStages(FusedGroup group, List<TiledGroup> stages, Runnable checkpoint) {
        Optional<TiledGroup> stage = tiler.tile(group, checkpoint);
        if (stage.isPresent()) {
            stages.add(stage.get());
        } else if (group.steps().size() == 1) {
            throw tiler.refusal(group, checkpoint);
        } else {
            int middle = (group.first() + group.end()) / 2;
            addStages(new FusedGroup(graph, group.first(), middle), stages, checkpoint);
            addStages(new FusedGroup(graph, middle, group.end()), stages, checkpoint);
        }
    }
}
