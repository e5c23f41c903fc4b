package dev.dryrack.openvx.plan;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.openvx.chip.Manycore;
import dev.dryrack.openvx.graph.Graph;
import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.openvx.graph.Step;
import dev.dryrack.schema.InvalidInputException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Plans a verified graph for a chip. */
public final class Planner {
    /** Bounds the search. Halos make far shorter chains of stencils stop paying. */
    public static final int MAX_FUSED = 32;

    private final Graph graph;
    private final Costs costs;
    private final Tiler tiler;

    private Planner(Manycore chip, Graph graph) {
        this.graph = graph;
        PipelineSpec spec = graph.spec();
        int clusters = requireNonNullElse(spec.clusters(), chip.clusters());
        if (clusters > chip.clusters()) {
            throw new InvalidInputException(
                    "/spec/clusters", "the machine has " + chip.clusters() + " clusters, not " + clusters);
        }
        costs = new Costs(chip, clusters, spec.buffers());
        tiler = new Tiler(spec, costs);
    }

    /** Refuses what can be seen at a glance not to run on this chip. */
    public static void requireRunnable(Manycore chip, Graph graph) {
        Tiler tiler = new Planner(chip, graph).tiler;
        for (int step = 0; step < graph.steps().size(); step++) {
            chip.cycles(graph.steps().get(step).kernel());
            tiler.requireRoom(new Group(graph, step, step + 1));
        }
    }

    public static Plan plan(Manycore chip, Graph graph, Runnable checkpoint) {
        Planner planner = new Planner(chip, graph);
        List<Stage> stages = new ArrayList<>();
        for (Group group : planner.fuse(checkpoint)) {
            planner.addStages(group, stages, checkpoint);
        }
        return new Plan(graph, planner.costs, stages);
    }

    /** Cuts the steps into the runs whose forecasts add up to least, by dynamic programming. */
    private Deque<Group> fuse(Runnable checkpoint) {
        List<Step> steps = graph.steps();
        int longest = graph.spec().fusion() ? MAX_FUSED : 1;
        double[] best = new double[steps.size() + 1];
        Group[] last = new Group[steps.size() + 1];
        for (int end = 1; end <= steps.size(); end++) {
            checkpoint.run();
            for (int first = end - 1;
                    first >= Math.max(0, end - longest)
                            && Group.canPrecede(steps.get(first), steps.subList(first + 1, end));
                    first--) {
                Group group = new Group(graph, first, end);
                double total = best[first] + (longest == 1 ? 0 : tiler.forecast(group));
                if (first == end - 1 || total < best[end]) {
                    best[end] = total;
                    last[end] = group;
                }
            }
        }
        Deque<Group> groups = new ArrayDeque<>();
        for (int end = steps.size(); end > 0; end = last[end].first()) {
            groups.addFirst(last[end]);
        }
        return groups;
    }

    /** A group that was judged by its middle tile may not fit at another, and is then halved. */
    private void addStages(Group group, List<Stage> stages, Runnable checkpoint) {
        Optional<Stage> stage = tiler.tile(group, checkpoint);
        if (stage.isPresent()) {
            stages.add(stage.get());
        } else if (group.steps().size() == 1) {
            throw tiler.refusal(group, checkpoint);
        } else {
            int middle = (group.first() + group.end()) / 2;
            addStages(new Group(graph, group.first(), middle), stages, checkpoint);
            addStages(new Group(graph, middle, group.end()), stages, checkpoint);
        }
    }
}
