package dev.dryrack.openvx.pixels;

import dev.dryrack.openvx.graph.GraphImage;
import dev.dryrack.openvx.graph.NodePass;
import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.kernel.ImageReduction;
import dev.dryrack.openvx.plan.FramePlan;
import dev.dryrack.openvx.plan.FusedGroup;
import dev.dryrack.openvx.plan.TiledGroup;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.units.ByteSize;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Bounds the memory that computing a point's pixels takes on the worker. */
public final class HostMemory {
    private static final long MAX_BYTES = 160L << 20;
    /** Outputs are held again as pictures, and once more on their way to the database. */
    private static final long MAX_OUTPUT_BYTES = 48L << 20;
    /** A window has an int for each sample, and some kernels work in a few more of its size. */
    private static final int WINDOW_FACTOR = 16;
    /** A list of corners or places, as JSON nodes, and the candidates behind it. */
    private static final long VALUE_BYTES = 16L << 20;

    private HostMemory() {}

    /** Refuses what no plan could bring within the limits. */
    public static void requireRoom(VisionGraph graph) {
        long outputs = graph.images().stream()
                .filter(graph::isOutput)
                .mapToLong(image -> image.type().bytes())
                .sum();
        require("the output images take", outputs, MAX_OUTPUT_BYTES, "/spec/outputs", "fewer or smaller outputs");
    }

    static void requireRoom(FramePlan plan) {
        Set<GraphImage> live = new HashSet<>();
        long values = 0;
        for (TiledGroup stage : plan.stages()) {
            FusedGroup group = stage.group();
            live.addAll(group.got());
            live.addAll(group.put());
            long working = WINDOW_FACTOR * stage.bufferBytes() / plan.costs().buffers();
            for (NodePass step : group.steps()) {
                if (step.pass() instanceof ImageReduction) {
                    working += step.domain().pixels();
                    values += listsPixels(step)
                            ? Math.min(VALUE_BYTES, 256L * step.domain().pixels())
                            : 0;
                }
            }
            long images = live.stream().mapToLong(image -> image.type().bytes()).sum();
            require(
                    "computing the pixels of " + group.steps().get(0).kernel() + " (node "
                            + group.steps().get(0).node() + ") takes",
                    images + working + values,
                    MAX_BYTES,
                    "/spec/computePixels",
                    "smaller images or tiles");
            spent(plan.graph(), group).forEach(live::remove);
        }
    }

    private static boolean listsPixels(NodePass step) {
        return step.kernel().endsWith("_corners") || step.kernel().equals("minmaxloc");
    }

    /** The images that nothing needs after this group. */
    static List<GraphImage> spent(VisionGraph graph, FusedGroup group) {
        return group.got().stream()
                .filter(image -> !graph.isOutput(image) && graph.lastReader(image) < group.end())
                .toList();
    }

    private static void require(String what, long bytes, long limit, String pointer, String remedy) {
        if (bytes > limit) {
            throw new InvalidInputException(
                    pointer,
                    what + " " + new ByteSize(bytes) + " on the worker, where a point may have " + new ByteSize(limit)
                            + "; use " + remedy + ", or set computePixels to false");
        }
    }
}
