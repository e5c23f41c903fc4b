package dev.dryrack.openvx.pixels;

import dev.dryrack.kind.Context;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.image.Image;
import dev.dryrack.openvx.kernel.Body;
import dev.dryrack.openvx.kernel.ImageReduction;
import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.plan.FusedGroup;
import dev.dryrack.openvx.plan.TiledGroup;
import java.util.HashMap;
import java.util.Map;

/** What a graph computed, by the names of its outputs. */
public record Pixels(Map<String, Image> images, Map<String, ImageReduction.Value> values) {
    public static Pixels compute(FramePlan plan, Context context) {
        HostMemory.requireRoom(plan);
        VisionGraph graph = plan.graph();
        Pixels pixels = new Pixels(new HashMap<>(), new HashMap<>());
        Map<Integer, Body> secondPasses = new HashMap<>();
        for (TiledGroup stage : plan.stages()) {
            FusedGroup group = stage.group();
            group.got()
                    .forEach(image ->
                            pixels.images.computeIfAbsent(image.name(), name -> graph.load(image, context.files())));
            group.put().forEach(image -> pixels.images.put(image.name(), new Image(image.type())));
            new GroupRun(stage, graph.spec().border(), pixels.images, secondPasses)
                    .run(context)
                    .forEach((node, conclusion) -> {
                        if (conclusion instanceof ImageReduction.Value value) {
                            pixels.values.put(
                                    graph.spec().nodes().get(node).outputs().get(0), value);
                        } else {
                            secondPasses.put(node, (Body) conclusion);
                        }
                    });
            HostMemory.spent(graph, group).forEach(image -> pixels.images.remove(image.name()));
        }
        return pixels;
    }
}
