package dev.dryrack.openvx.graph;

import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.kernel.ImageMapping;
import dev.dryrack.openvx.kernel.Pass;
import java.util.List;

/**
 * One pass of one node: the unit that is fused, tiled and timed.
 *
 * @param node its index in the spec
 * @param domain the pixels that it sweeps: its output's, or for a reduction its input's
 */
public record NodePass(int node, String kernel, Pass pass, List<GraphImage> inputs, List<GraphImage> outputs, Rect domain) {
    /** Whether it waits for the combined result of its node's first pass. */
    public boolean awaitsReduction() {
        return pass instanceof ImageMapping mapping && mapping.body() == null;
    }
}
