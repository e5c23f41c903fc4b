package dev.dryrack.openvx;

import dev.dryrack.kind.Outcome;
import dev.dryrack.openvx.graph.GraphImage;
import dev.dryrack.openvx.graph.NodePass;
import dev.dryrack.openvx.graph.PipelineSpec;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.plan.FusedGroup;
import dev.dryrack.openvx.plan.TiledGroup;
import dev.dryrack.openvx.plan.Tiling;
import dev.dryrack.openvx.runtime.FrameTime;
import dev.dryrack.openvx.runtime.GroupTime;
import dev.dryrack.schema.Names;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The plan as a point's {@code details}, from which the graph can be drawn. */
record PlanDetails(FramePlan plan, FrameTime frame) {
    private record GroupDetail(
            List<Integer> nodes,
            List<String> kernels,
            List<String> gets,
            List<String> puts,
            PipelineSpec.TileSize tile,
            int tiles,
            int clusters,
            FusedGroup.Halo halo,
            long bufferBytes,
            long localBytes,
            double timeUs,
            String limit,
            Map<String, Double> busyUs) {}

    private record ImageDetail(
            String name, String format, int width, int height, long bytes, String role, String place) {}

    void addTo(Outcome.Builder outcome) {
        VisionGraph graph = plan.graph();
        Map<String, Double> cycles = new TreeMap<>();
        graph.steps().forEach(step -> cycles.put(step.kernel(), plan.chip().cycles(step.kernel())));
        Map<GraphImage, String> places = places();
        outcome.detail("clusters", plan.costs().clusters())
                .detail("localMemoryBytes", plan.chip().localMemory().bytes())
                .detail("interClusterBytes", frame.peerBytes())
                .detail(
                        "groups",
                        IntStream.range(0, plan.stages().size())
                                .mapToObj(this::group)
                                .toList())
                .detail("deadNodes", graph.deadNodes())
                .detail(
                        "images",
                        graph.images().stream()
                                .map(image -> image(image, places.getOrDefault(image, "unused")))
                                .toList())
                .detail("cyclesPerPixel", cycles);
    }

    private GroupDetail group(int index) {
        TiledGroup stage = plan.stages().get(index);
        FusedGroup group = stage.group();
        Tiling tiling = stage.tiling();
        GroupTime time = frame.stages().get(index);
        Map<String, Double> busy = new LinkedHashMap<>();
        time.busy().forEach((limit, microseconds) -> busy.put(Names.of(limit), microseconds));
        return new GroupDetail(
                group.steps().stream().map(NodePass::node).toList(),
                group.steps().stream().map(NodePass::kernel).toList(),
                group.got().stream().map(GraphImage::name).toList(),
                group.put().stream().map(GraphImage::name).toList(),
                new PipelineSpec.TileSize(tiling.width(), tiling.height()),
                tiling.count(),
                tiling.clusters(),
                group.halo(),
                stage.bufferBytes(),
                plan.localBytes(index),
                time.total(),
                Names.of(time.limit()),
                busy);
    }

    private Map<GraphImage, String> places() {
        Map<GraphImage, String> places = new HashMap<>();
        for (TiledGroup stage : plan.stages()) {
            FusedGroup group = stage.group();
            for (int number = 0; number < group.images().size(); number++) {
                GraphImage image = group.images().get(number);
                boolean stored = group.isGot(number) || group.isPut(number);
                places.put(image, !stored ? "fused" : plan.spread(image).isPresent() ? "clusters" : "ddr");
            }
        }
        return places;
    }

    private ImageDetail image(GraphImage image, String place) {
        ImageType type = image.type();
        String role = plan.graph().isInput(image) ? "input" : plan.graph().isOutput(image) ? "output" : "virtual";
        return new ImageDetail(
                image.name(), type.format().name(), type.width(), type.height(), type.bytes(), role, place);
    }
}
