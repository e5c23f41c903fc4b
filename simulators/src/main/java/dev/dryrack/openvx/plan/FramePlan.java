package dev.dryrack.openvx.plan;

import dev.dryrack.openvx.chip.Manycore;
import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.kernel.GraphImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The stages of a frame, and where the images between them live.
 *
 * <p>An image that stays on the chip is spread over the clusters, each keeping the tiles that it computed. Its room is
 * free again after the last stage that reads it. The graph's inputs and outputs are always in DDR.
 */
public final class FramePlan {
    private final VisionGraph graph;
    private final ChipCosts costs;
    private final List<TiledGroup> stages;
    private final Map<GraphImage, Spread> onChip = new HashMap<>();
    /** By stage and cluster. */
    private final long[][] localBytes;

    private final long forecastSteps;

    FramePlan(VisionGraph graph, ChipCosts costs, List<TiledGroup> stages, long forecastSteps) {
        this.forecastSteps = forecastSteps;
        this.graph = graph;
        this.costs = costs;
        this.stages = List.copyOf(stages);
        localBytes = new long[stages.size()][costs.clusters()];
        for (int stage = 0; stage < stages.size(); stage++) {
            Arrays.fill(
                    localBytes[stage],
                    0,
                    stages.get(stage).tiling().clusters(),
                    stages.get(stage).bufferBytes());
        }
        if (graph.spec().placement() == PipelineSpec.Placement.AUTO) {
            place();
        }
    }

    private record ImageLifetime(GraphImage image, int number, int first, int last) {}

    /** Short-lived images come first, since they save as much traffic for less room. */
    private void place() {
        List<ImageLifetime> lifetimes = new ArrayList<>();
        for (int stage = 0; stage < stages.size(); stage++) {
            FusedGroup group = stages.get(stage).group();
            for (int number = 0; number < group.images().size(); number++) {
                GraphImage image = group.images().get(number);
                if (group.isPut(number) && !graph.isOutput(image)) {
                    lifetimes.add(new ImageLifetime(image, number, stage, lastStageReading(image)));
                }
            }
        }
        lifetimes.sort(Comparator.comparingInt(lifetime -> lifetime.last() - lifetime.first()));
        lifetimes.forEach(this::keepIfItFits);
    }

    private void keepIfItFits(ImageLifetime lifetime) {
        TiledGroup writer = stages.get(lifetime.first());
        Spread spread = Spread.of(writer.tiling(), writer.group().shareOf(lifetime.number()));
        long[] shares = Arrays.stream(spread.pixels(costs.clusters()))
                .map(writer.group().movedPlanes(lifetime.number())::bytes)
                .toArray();
        List<long[]> during = Arrays.asList(localBytes).subList(lifetime.first(), lifetime.last() + 1);
        if (during.stream()
                .allMatch(used -> IntStream.range(0, shares.length)
                        .allMatch(cluster -> used[cluster] + shares[cluster] <= costs.usableBytes()))) {
            during.forEach(used -> Arrays.setAll(used, cluster -> used[cluster] + shares[cluster]));
            onChip.put(lifetime.image(), spread);
        }
    }

    private int lastStageReading(GraphImage image) {
        int reader = graph.lastReader(image);
        return (int) stages.stream()
                .takeWhile(stage -> stage.group().end() <= reader)
                .count();
    }

    public VisionGraph graph() {
        return graph;
    }

    public ChipCosts costs() {
        return costs;
    }

    public Manycore chip() {
        return costs.chip();
    }

    public List<TiledGroup> stages() {
        return stages;
    }

    /** How the image is spread over the clusters, if it is on the chip. */
    public Optional<Spread> spread(GraphImage image) {
        return Optional.ofNullable(onChip.get(image));
    }

    /** What the fullest cluster holds during a stage, the reserved part included. */
    public long localBytes(int stage) {
        return chip().reservedMemory().bytes()
                + Arrays.stream(localBytes[stage]).max().orElseThrow();
    }

    public long peakLocalBytes() {
        return IntStream.range(0, stages.size())
                .mapToLong(this::localBytes)
                .max()
                .orElseThrow();
    }

    /** What finding it took: the steps of all the groups and tiles that were tried. */
    public long forecastSteps() {
        return forecastSteps;
    }
}
