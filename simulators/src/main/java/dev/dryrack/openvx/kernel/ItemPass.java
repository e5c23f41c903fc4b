package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.Image;
import dev.dryrack.openvx.image.Rect;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** A pass whose domain is the items of a list, such as keypoints or cells. They are dealt to the clusters as tiles are. */
public record ItemPass(InputReach reach, double weight, Starter starter) implements Pass {
    @FunctionalInterface
    public interface Starter {
        /** @param images whole, for a pass that fetches {@linkplain InputReach#patches patches} as it goes */
        ItemBatch start(List<Image> images, List<GraphValue> lists);
    }

    /** @param results one for each list that is written, which are complete once the body has had every item */
    public record ItemBatch(PixelFunction body, List<GraphValue> results) {}

    /** The domain of a pass over keypoints. */
    static Rect row(GraphList points) {
        return new Rect(0, 0, Math.max(1, (int) points.items()), 1);
    }

    /** Deals out the points that there really are in the shares that were planned. */
    static PixelFunction eachPoint(GraphList planned, int count, IntConsumer action) {
        long slots = row(planned).width();
        return (in, out, items) -> IntStream.range(
                        (int) (items.left() * (long) count / slots), (int) (items.right() * (long) count / slots))
                .forEach(action);
    }
}
