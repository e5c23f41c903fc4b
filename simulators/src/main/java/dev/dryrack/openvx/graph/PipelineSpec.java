package dev.dryrack.openvx.graph;

import dev.dryrack.openvx.image.Border;
import dev.dryrack.openvx.kernel.GraphNode;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("An OpenVX graph, and how to plan it.")
public record PipelineSpec(
        @Doc("The images, pyramids and keypoints that the graph reads.")
        List<GraphInput> inputs,

        @Doc("The kernels, in any order.") List<GraphNode> nodes,

        @Doc("The names to report. Every other image is virtual.")
        List<String> outputs,

        @Doc("What kernels read outside an image.") @Default("{}")
        Border border,

        @Doc("How many clusters to use. By default, all.") @Range(min = 1, max = 256) @Nullable
        Integer clusters,

        @Doc("Whether to fuse kernels where it pays.") @Default("true")
        boolean fusion,

        @Doc("Buffers for each tile that is moved. With 1, transfers do not overlap computing.")
        @Default("2")
        @Range(min = 1, max = 16)
        int buffers,

        @Doc("The size of tiles. By default the planner chooses one for each group.") @Nullable
        TileSize tile,

        @Doc("Where images between groups live: on the chip if they fit, or always in DDR.") @Default("auto")
        Placement placement,

        @Doc("How many frames of a stream are on the chip at once. They share its memory equally.")
        @Default("2")
        @Range(min = 1, max = 4)
        int framesInFlight,

        @Doc("Whether to compute the outputs. The time is the same without.") @Default("true")
        boolean computePixels) {

    public static final int MAX_NODES = 512;
    public static final int MAX_OUTPUTS = 64;

    public enum Placement {
        AUTO,
        EXTERNAL
    }

    public record TileSize(
            @Doc("In pixels, at most the image's.") @Range(min = 1)
            int width,

            @Doc("In pixels, at most the image's.") @Range(min = 1)
            int height) {}

    public PipelineSpec {
        requireCount("/inputs", inputs, MAX_NODES);
        requireCount("/nodes", nodes, MAX_NODES);
        requireCount("/outputs", outputs, MAX_OUTPUTS);
    }

    private static void requireCount(String pointer, List<?> list, int most) {
        if (list.isEmpty() || list.size() > most) {
            throw new InvalidInputException(pointer, "expected 1 to " + most + " of them, not " + list.size());
        }
    }
}
