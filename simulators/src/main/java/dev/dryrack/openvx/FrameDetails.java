package dev.dryrack.openvx;

import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.image.ImageFormat;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.kernel.GraphImage;
import dev.dryrack.openvx.kernel.NodePass;
import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.plan.FusedGroup;
import dev.dryrack.openvx.plan.TiledGroup;
import dev.dryrack.openvx.plan.Tiling;
import dev.dryrack.openvx.runtime.ChipResource;
import dev.dryrack.openvx.runtime.FrameTime;
import dev.dryrack.openvx.runtime.GroupTime;
import dev.dryrack.openvx.runtime.StreamTime;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.Names;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

@Doc("The plan behind an OpenVX point, from which its graph can be drawn.")
public record FrameDetails(
        @Doc("The busiest resource in the groups that take the most time.")
        ChipResource limit,

        @Doc("The clusters that were used.") int clusters,
        @Doc("The memory of each.") long localMemoryBytes,
        @Doc("The traffic between them, for a frame.") long interClusterBytes,

        @Doc("The frames that the stream keeps on the chip: 1 if more would gain nothing, or do not fit.")
        int framesInFlight,

        @Doc("In the order in which they run.") List<GroupDetail> groups,
        @Doc("The indices of the nodes that were removed.") List<Integer> deadNodes,
        @Doc("Every image that has a name.") List<ImageDetail> images,
        @Doc("The figures of the graph's kernels.") Map<String, Double> cyclesPerPixel) {

    public record GroupDetail(
            @Doc("For each pass, its node's index in the spec.")
            List<Integer> nodes,

            @Doc("For each pass, its kernel.") List<String> kernels,
            @Doc("The images that it gets.") List<String> gets,
            @Doc("The images that it puts.") List<String> puts,

            @Doc("Whether its tiles are of keypoints, cells or windows, and not of pixels.")
            boolean items,

            @Doc("The size of a tile, in its largest image.")
            PipelineSpec.TileSize tile,

            @Doc("How many there are.") int tiles,
            @Doc("The clusters that have a tile.") int clusters,
            @Doc("What is read round a tile.") FusedGroup.TileHalo halo,
            @Doc("What its buffers take in a cluster.") long bufferBytes,
            @Doc("What the fullest cluster holds.") long localBytes,
            @Doc("Its part of a frame's time.") double timeUs,
            @Doc("Its busiest resource.") ChipResource limit,
            @Doc("How long each resource is in use.") Map<String, Double> busyUs) {}

    public record ImageDetail(
            @Doc("A pyramid's levels are NAME.0, NAME.1 and so on.")
            String name,

            @Doc("As given or inferred.") ImageFormat format,
            @Doc("In pixels.") int width,
            @Doc("In pixels.") int height,
            @Doc("Of the whole image.") long bytes,
            @Doc("What it is to the graph.") ImageRole role,

            @Doc("Where it is stored. A fused image is only ever in tile buffers.")
            ImagePlace place) {}

    public enum ImageRole {
        INPUT,
        VIRTUAL,
        OUTPUT
    }

    public enum ImagePlace {
        DDR,
        CLUSTERS,
        FUSED,
        UNUSED
    }

    static FrameDetails of(FramePlan plan, FrameTime frame, StreamTime stream) {
        VisionGraph graph = plan.graph();
        Map<String, Double> cycles = new TreeMap<>();
        graph.steps().forEach(step -> cycles.put(step.kernel(), plan.costs().cycles(step)));
        Map<GraphImage, ImagePlace> places = places(plan);
        return new FrameDetails(
                frame.limit(),
                plan.costs().clusters(),
                plan.chip().localMemory().bytes(),
                frame.peerBytes(),
                stream.framesInFlight(),
                IntStream.range(0, plan.stages().size())
                        .mapToObj(index -> group(plan, index, frame.stages().get(index)))
                        .toList(),
                graph.deadNodes(),
                graph.images().stream()
                        .map(image -> image(graph, image, places.getOrDefault(image, ImagePlace.UNUSED)))
                        .toList(),
                cycles);
    }

    private static GroupDetail group(FramePlan plan, int index, GroupTime time) {
        TiledGroup stage = plan.stages().get(index);
        FusedGroup group = stage.group();
        Tiling tiling = stage.tiling();
        Map<String, Double> busy = new LinkedHashMap<>();
        time.busy().forEach((limit, microseconds) -> busy.put(Names.of(limit), microseconds));
        return new GroupDetail(
                group.steps().stream().map(NodePass::node).toList(),
                group.steps().stream().map(NodePass::kernel).toList(),
                group.got().stream().map(GraphImage::name).toList(),
                group.put().stream().map(GraphImage::name).toList(),
                group.sweepsItems(),
                new PipelineSpec.TileSize(tiling.width(), tiling.height()),
                tiling.count(),
                tiling.clusters(),
                group.halo(),
                stage.bufferBytes(),
                plan.localBytes(index),
                time.total(),
                time.limit(),
                busy);
    }

    private static Map<GraphImage, ImagePlace> places(FramePlan plan) {
        Map<GraphImage, ImagePlace> places = new HashMap<>();
        for (TiledGroup stage : plan.stages()) {
            FusedGroup group = stage.group();
            for (int number = 0; number < group.images().size(); number++) {
                GraphImage image = group.images().get(number);
                boolean stored = group.isGot(number) || group.isPut(number);
                places.put(
                        image,
                        !stored
                                ? ImagePlace.FUSED
                                : plan.spread(image).isPresent() ? ImagePlace.CLUSTERS : ImagePlace.DDR);
            }
        }
        return places;
    }

    private static ImageDetail image(VisionGraph graph, GraphImage image, ImagePlace place) {
        ImageType type = image.type();
        ImageRole role =
                graph.isInput(image) ? ImageRole.INPUT : graph.isOutput(image) ? ImageRole.OUTPUT : ImageRole.VIRTUAL;
        return new ImageDetail(image.name(), type.format(), type.width(), type.height(), type.bytes(), role, place);
    }
}
