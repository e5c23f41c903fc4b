package dev.dryrack.openvx.pixels;

import dev.dryrack.openvx.graph.VisionGraph;
import dev.dryrack.openvx.kernel.GraphData;
import dev.dryrack.openvx.kernel.GraphImage;
import dev.dryrack.openvx.kernel.GraphList;
import dev.dryrack.openvx.kernel.ImageReduction;
import dev.dryrack.openvx.kernel.ItemPass;
import dev.dryrack.openvx.kernel.NodePass;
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

    /** A number of a tensor that is reported, as a JSON node and as text. */
    private static final long JSON_NUMBER_BYTES = 48;
    /** Tensors are nested arrays, of which the innermost may be as short as one float. */
    private static final long TENSOR_ELEMENT_BYTES = 8;

    /** As an object, and as JSON nodes. */
    private static final long KEYPOINT_BYTES = 256;

    private HostMemory() {}

    /** Refuses what no plan could bring within the limits. */
    public static void requireRoom(VisionGraph graph) {
        long outputs = graph.outputs().stream()
                .filter(graph::isKnown)
                .mapToLong(output -> output instanceof GraphImage image
                        ? image.type().bytes()
                        : tensorElements(output) * JSON_NUMBER_BYTES)
                .sum();
        require("the outputs take", outputs, MAX_OUTPUT_BYTES, "/spec/outputs", "fewer or smaller outputs");
    }

    private static long tensorElements(GraphData operand) {
        return operand instanceof GraphList list && list.kind() == GraphList.ListKind.TENSOR ? list.items() : 0;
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
                for (NodePass.ListUse use : step.listsWritten()) {
                    values += TENSOR_ELEMENT_BYTES * tensorElements(use.list());
                }
                if (step.pass() instanceof ItemPass
                        && step.listsWritten().get(0).list().kind() != GraphList.ListKind.TENSOR) {
                    values += KEYPOINT_BYTES * step.domain().pixels();
                }
                if (step.pass() instanceof ImageReduction) {
                    working +=
                            step.domain().pixels() * (step.kernel().equals("hough_lines_p") ? Integer.BYTES + 1L : 1);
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
        return step.kernel().endsWith("_corners")
                || step.kernel().equals("minmaxloc")
                || step.kernel().equals("hough_lines_p");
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
