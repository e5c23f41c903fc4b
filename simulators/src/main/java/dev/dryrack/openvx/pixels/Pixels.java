package dev.dryrack.openvx.pixels;

import static java.util.Objects.requireNonNull;

import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.image.Image;
import dev.dryrack.openvx.kernel.GraphImage;
import dev.dryrack.openvx.kernel.GraphList;
import dev.dryrack.openvx.kernel.GraphValue;
import dev.dryrack.openvx.kernel.ImageReduction;
import dev.dryrack.openvx.kernel.NodePass;
import dev.dryrack.openvx.kernel.PixelFunction;
import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.plan.TiledGroup;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What a graph has computed so far, by name. In the end that is its outputs, but for those that depend on a custom node. */
public final class Pixels {
    private final VisionGraph graph;
    private final Function<GraphImage, Image> inputs;
    private final Map<String, Image> images = new HashMap<>();
    private final Map<String, ImageReduction.Conclusion> lists = new HashMap<>();

    private Pixels(VisionGraph graph, Function<GraphImage, Image> inputs) {
        this.graph = graph;
        this.inputs = inputs;
    }

    /** @param inputs gives each of the graph's input images, when it is first read */
    public static Pixels compute(FramePlan plan, Function<GraphImage, Image> inputs, Runnable checkpoint) {
        HostMemory.requireRoom(plan);
        VisionGraph graph = plan.graph();
        Pixels pixels = new Pixels(graph, inputs);
        Set<NodePass> wanted = Collections.newSetFromMap(new IdentityHashMap<>());
        wanted.addAll(graph.computedSteps());
        for (TiledGroup stage : plan.stages()) {
            if (stage.group().steps().stream().anyMatch(wanted::contains)) {
                new GroupRun(stage, wanted::contains, pixels, checkpoint).run();
            }
            HostMemory.spent(graph, stage.group()).forEach(image -> pixels.images.remove(image.name()));
        }
        return pixels;
    }

    public Image image(GraphImage image) {
        return images.computeIfAbsent(
                image.name(), name -> graph.isInput(image) ? inputs.apply(image) : new Image(image.type()));
    }

    public GraphValue value(GraphList list) {
        return (GraphValue) lists.computeIfAbsent(list.name(), name -> graph.load(list));
    }

    /** The second pass that a reduction came to. Nothing else reads it. */
    PixelFunction takeBody(GraphList list) {
        return (PixelFunction) requireNonNull(lists.remove(list.name()));
    }

    void put(GraphList list, ImageReduction.Conclusion content) {
        lists.put(list.name(), content);
    }
}
