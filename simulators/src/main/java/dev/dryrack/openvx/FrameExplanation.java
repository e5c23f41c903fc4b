package dev.dryrack.openvx;

import static java.util.Objects.requireNonNull;

import dev.dryrack.kind.Outcome;
import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.image.Planes;
import dev.dryrack.openvx.kernel.CustomPass;
import dev.dryrack.openvx.kernel.GraphData;
import dev.dryrack.openvx.kernel.GraphImage;
import dev.dryrack.openvx.kernel.GraphList;
import dev.dryrack.openvx.kernel.InputReach;
import dev.dryrack.openvx.kernel.NodePass;
import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.runtime.ChipResource;
import dev.dryrack.openvx.runtime.FrameTime;
import dev.dryrack.openvx.runtime.GroupTime;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Says in words and shares why a frame takes as long as it does. */
record FrameExplanation(FramePlan plan, FrameTime frame) {
    void addTo(Outcome.Builder outcome) {
        addShares(outcome);
        addBottleneck(outcome);
        addBound(outcome);
        addWarnings(outcome);
    }

    private void addShares(Outcome.Builder outcome) {
        Map<String, Double> shares = new LinkedHashMap<>();
        shares.put("kernels", sum(GroupTime::kernels));
        shares.put("halos and sharing tiles among cores", sum(GroupTime::overhead));
        frame.stages()
                .forEach(stage ->
                        shares.merge("waiting for " + words(stage.transferLimit()), stage.waiting(), Double::sum));
        shares.put("combining partial results", sum(GroupTime::combining));
        shares.put("barriers", sum(GroupTime::barriers));
        shares.forEach((name, time) -> {
            if (time > 1e-9 * frame.time()) {
                outcome.share(name, time);
            }
        });
    }

    private void addBottleneck(Outcome.Builder outcome) {
        ChipResource limit = frame.limit();
        double busy = 100 * sum(stage -> requireNonNull(stage.busy().get(limit))) / frame.time();
        NodePass heaviest = heaviestKernel();
        String sentence = switch (limit) {
            case COMPUTE ->
                "compute: the cores are busy for %.0f%% of the frame, most of all with "
                        + heaviest.kernel().replace("%", "%%");
            case NOC -> "NoC: its busiest link is in use for %.0f%% of the frame";
            case DDR -> "DDR: it is busy for %.0f%% of the frame";
            case DMA_STARTUP ->
                "DMA start-up: tiles are so small that starting their transfers takes %.0f%% of the frame";
        };
        outcome.bottleneck(String.format(Locale.ROOT, sentence, busy));
        if (limit == ChipResource.COMPUTE && heaviest.pass() instanceof CustomPass) {
            return;
        }
        outcome.decidedBy(
                switch (limit) {
                    case COMPUTE -> "/cyclesPerPixel/" + heaviest.kernel();
                    case NOC -> "/noc/linkBandwidth";
                    case DDR -> "/ddr/bandwidth";
                    case DMA_STARTUP -> "/dma/startup";
                });
    }

    /** A step of the kernel whose steps together take longest. */
    private NodePass heaviestKernel() {
        Map<String, Double> times = new HashMap<>();
        plan.graph().steps().forEach(step -> times.merge(step.kernel(), arithmetic(step), Double::sum));
        return Collections.max(
                plan.graph().steps(), Comparator.comparingDouble(step -> requireNonNull(times.get(step.kernel()))));
    }

    private double arithmetic(NodePass step) {
        return plan.costs().arithmetic(step, step.domain().pixels())
                        / plan.costs().clusters()
                + plan.costs().concluding(step);
    }

    /** No plan computes a pixel less than once, or moves less than the outputs and the inputs that it reads whole. */
    private void addBound(Outcome.Builder outcome) {
        VisionGraph graph = plan.graph();
        double compute = graph.steps().stream().mapToDouble(this::arithmetic).sum();
        Map<GraphImage, Integer> channels = new HashMap<>();
        graph.images().stream().filter(graph::isOutput).forEach(image -> channels.put(image, Planes.ALL_CHANNELS));
        for (NodePass step : graph.steps()) {
            InputReach reach = step.pass().reach();
            step.inputs().stream()
                    .filter(image -> graph.isInput(image)
                            && !reach.scattered()
                            && !reach.patches()
                            && image.type().bounds().equals(step.domain()))
                    .forEach(image -> channels.merge(image, reach.channels(), (a, b) -> a | b));
        }
        double ddr = (double) channels.entrySet().stream()
                        .mapToLong(each -> Planes.holding(each.getKey().type().format(), each.getValue())
                                .bytes(each.getKey().type().pixels()))
                        .sum()
                / plan.chip().ddrRate();
        outcome.bound(
                compute >= ddr ? "the kernels on every core, with no halo" : "the inputs and outputs through DDR once",
                Math.max(compute, ddr),
                frame.time());
    }

    private void addWarnings(Outcome.Builder outcome) {
        VisionGraph graph = plan.graph();
        if (!graph.deadNodes().isEmpty()) {
            outcome.warning("no output depends on the nodes " + graph.deadNodes() + ", so they were removed");
        }
        graph.warnings().forEach(outcome::warning);
        addGuesses(outcome);
        List<String> unread = graph.unreadInputs();
        if (!unread.isEmpty()) {
            outcome.warning("no output depends on the inputs " + unread);
        }
        int fewest = plan.stages().stream()
                .filter(stage -> !stage.group().sweepsItems())
                .mapToInt(stage -> stage.tiling().clusters())
                .min()
                .orElse(Integer.MAX_VALUE);
        if (graph.spec().tile() != null && fewest < plan.costs().clusters()) {
            outcome.warning("tiles of this size give work to only " + fewest + " of the "
                    + plan.costs().clusters() + " clusters");
        }
        if (graph.spec().placement() == PipelineSpec.Placement.EXTERNAL
                && plan.stages().stream()
                        .flatMap(stage -> stage.group().put().stream())
                        .allMatch(graph::isOutput)) {
            outcome.warning("placement had no effect: no virtual image is stored between groups");
        }
    }

    private void addGuesses(Outcome.Builder outcome) {
        VisionGraph graph = plan.graph();
        List<String> custom = graph.steps().stream()
                .filter(step -> step.pass() instanceof CustomPass)
                .map(step -> "node " + step.node() + " (" + step.kernel() + ")")
                .toList();
        if (!custom.isEmpty()) {
            List<String> missing = graph.outputs().stream()
                    .filter(output -> !graph.isKnown(output))
                    .map(GraphData::name)
                    .toList();
            outcome.warning("a custom node is timed but computes no pixels, so the outputs " + missing + " have none: "
                    + String.join(", ", custom));
        }
        graph.steps().stream()
                .flatMap(step -> step.listsRead().stream())
                .map(NodePass.ListUse::list)
                .filter(GraphList::assumed)
                .distinct()
                .forEach(list -> outcome.warning(list.name() + " is timed as " + list.items()
                        + " keypoints, which is assumed; give its detector a capacity"));
    }

    private double sum(ToDoubleFunction<GroupTime> part) {
        return frame.stages().stream().mapToDouble(part).sum();
    }

    private static String words(ChipResource limit) {
        return switch (limit) {
            case COMPUTE -> "the cores";
            case NOC -> "the NoC";
            case DDR -> "DDR";
            case DMA_STARTUP -> "DMA start-up";
        };
    }
}
