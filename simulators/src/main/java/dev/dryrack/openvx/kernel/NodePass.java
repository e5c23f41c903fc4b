package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.Border;
import dev.dryrack.openvx.image.Rect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * One pass of one node: the unit that is fused, tiled and timed.
 *
 * @param node its index in the spec
 * @param domain what it sweeps: its output's pixels, a reduction's input's, or the items of a list
 * @param border what it reads outside its inputs
 */
public record NodePass(
        int node,
        String kernel,
        Pass pass,
        Rect domain,
        Border border,
        List<GraphImage> inputs,
        List<GraphImage> outputs,
        List<ListUse> listsRead,
        List<ListUse> listsWritten) {

    /** @param bytes what is moved of the list, to or from DDR, for a region of the domain */
    public record ListUse(GraphList list, ToLongFunction<Rect> bytes) {
        static ListUse perItem(GraphList list, long bytes) {
            return new ListUse(list, region -> bytes * region.pixels());
        }

        /** A reduction's result, which is moved when the partial results are combined. */
        static ListUse combined(GraphList list) {
            return perItem(list, 0);
        }
    }

    /** Whether it waits for the combined result of its node's first pass. */
    public boolean awaitsReduction() {
        return pass instanceof ImageMapping mapping && mapping.body() == null;
    }

    public List<String> namesRead() {
        return names(inputs, listsRead);
    }

    public List<String> namesWritten() {
        return names(outputs, listsWritten);
    }

    private static List<String> names(List<GraphImage> images, List<ListUse> lists) {
        List<String> names = new ArrayList<>(images.size() + lists.size());
        images.forEach(image -> names.add(image.name()));
        lists.forEach(use -> names.add(use.list().name()));
        return names;
    }
}
