package dev.dryrack.openvx.plan;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.openvx.chip.Manycore;
import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.kernel.NodePass;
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

    private GraphPlanner(Manycore chip, VisionGraph graph, int frames) {
        this.graph = graph;
        PipelineSpec spec = graph.spec();
        int clusters = requireNonNullElse(spec.clusters(), chip.clusters());
        if (clusters > chip.clusters()) {
            throw new InvalidInputException(
                    "/spec/clusters", "the machine has " + chip.clusters() + " clusters, not " + clusters);
        }
        costs = new ChipCosts(chip, clusters, spec.buffers(), chip.usableBytes() / frames);
        tiler = new Tiler(spec, costs);
    }

    /** Refuses what can be seen at a glance not to run on this chip. */
    public static void requireRunnable(Manycore chip, VisionGraph graph) {
        GraphPlanner planner = new GraphPlanner(chip, graph, 1);
        for (int step = 0; step < graph.steps().size(); step++) {
            planner.costs.cycles(graph.steps().get(step));
            planner.tiler.requireRoom(new FusedGroup(graph, step, step + 1));
        }
    }

    /** The plan for a frame that has the chip to itself. */
    public static FramePlan plan(Manycore chip, VisionGraph graph, Runnable checkpoint) {
        return new GraphPlanner(chip, graph, 1).plan(checkpoint);
    }

    /** The plan for each of so many frames that share the chip's memory, unless a share is too little. */
    public static Optional<FramePlan> share(FramePlan alone, int frames, Runnable checkpoint) {
        GraphPlanner planner = new GraphPlanner(alone.chip(), alone.graph(), frames);
        if (alone.stages().stream().allMatch(stage -> stage.bufferBytes() <= planner.costs.usableBytes())) {
            return Optional.of(new FramePlan(alone.graph(), planner.costs, alone.stages(), 0));
        }
        try {
            return Optional.of(planner.plan(checkpoint));
        } catch (InvalidInputException tooLittle) {
            return Optional.empty();
        }
    }

    private FramePlan plan(Runnable checkpoint) {
        List<TiledGroup> stages = new ArrayList<>();
        for (FusedGroup group : fuse(checkpoint)) {
            addStages(group, stages, checkpoint);
        }
        return new FramePlan(graph, costs, stages, tiler.forecastSteps());
    }

    /** Cuts the steps into the runs whose forecasts add up to least, by dynamic programming. */
    private Deque<FusedGroup> fuse(Runnable checkpoint) {
        List<NodePass> steps = graph.steps();
        int longest = graph.spec().fusion() ? MAX_FUSED : 1;
        double[] best = new double[steps.size() + 1];
        FusedGroup[] last = new FusedGroup[steps.size() + 1];
        for (int end = 1; end <= steps.size(); end++) {
            for (int first = end - 1;
                    first >= Math.max(0, end - longest)
                            && FusedGroup.canPrecede(steps.get(first), steps.subList(first + 1, end));
                    first--) {
                checkpoint.run();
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
