package dev.dryrack.openvx;

import static java.util.Objects.requireNonNull;

import dev.dryrack.kind.Outcome;
import dev.dryrack.openvx.graph.GraphImage;
import dev.dryrack.openvx.graph.NodePass;
import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.runtime.ChipResource;
import dev.dryrack.openvx.runtime.FrameTime;
import dev.dryrack.openvx.runtime.GroupTime;
import dev.dryrack.schema.Names;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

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

    /** The limit of the stages that take the most time. */
    private void addBottleneck(Outcome.Builder outcome) {
        ChipResource limit = Collections.max(
                List.of(ChipResource.values()),
                Comparator.comparingDouble(each -> sum(stage -> stage.limit() == each ? stage.total() : 0)));
        double busy = 100 * sum(stage -> requireNonNull(stage.busy().get(limit))) / frame.time();
        String heaviest = heaviestKernel();
        String sentence = switch (limit) {
            case COMPUTE -> "compute: the cores are busy for %.0f%% of the frame, most of all with " + heaviest;
            case NOC -> "NoC: its busiest link is in use for %.0f%% of the frame";
            case DDR -> "DDR: it is busy for %.0f%% of the frame";
            case DMA_STARTUP ->
                "DMA start-up: tiles are so small that starting their transfers takes %.0f%% of the frame";
        };
        outcome.bottleneck(String.format(Locale.ROOT, sentence, busy)).detail("limit", Names.of(limit));
        outcome.decidedBy(
                switch (limit) {
                    case COMPUTE -> "/cyclesPerPixel/" + heaviest;
                    case NOC -> "/noc/linkBandwidth";
                    case DDR -> "/ddr/bandwidth";
                    case DMA_STARTUP -> "/dma/startup";
                });
    }

    private String heaviestKernel() {
        Map<String, Double> times = new TreeMap<>();
        plan.graph().steps().forEach(step -> times.merge(step.kernel(), arithmetic(step), Double::sum));
        return Collections.max(times.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    private double arithmetic(NodePass step) {
        return plan.costs().arithmetic(step, step.domain().pixels())
                / plan.costs().clusters();
    }

    /** No plan computes a pixel less than once, or moves less than the outputs and the inputs that it reads whole. */
    private void addBound(Outcome.Builder outcome) {
        VisionGraph graph = plan.graph();
        double compute = graph.steps().stream().mapToDouble(this::arithmetic).sum();
        Stream<GraphImage> readWhole = graph.steps().stream()
                .filter(step -> !step.pass().reach().scattered())
                .flatMap(step -> step.inputs().stream()
                        .filter(image -> image.type().bounds().equals(step.domain())))
                .filter(graph::isInput);
        double ddr = (double) Stream.concat(
                                readWhole.distinct(), graph.images().stream().filter(graph::isOutput))
                        .mapToLong(image -> image.type().bytes())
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
        List<String> unread = graph.images().stream()
                .filter(image -> graph.isInput(image) && graph.lastReader(image) < 0)
                .map(GraphImage::name)
                .toList();
        if (!unread.isEmpty()) {
            outcome.warning("no output depends on the inputs " + unread);
        }
        int fewest = plan.stages().stream()
                .mapToInt(stage -> stage.tiling().clusters())
                .min()
                .orElseThrow();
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
