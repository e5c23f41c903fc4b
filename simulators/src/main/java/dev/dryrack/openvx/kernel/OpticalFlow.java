package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Range;
import java.util.Arrays;
import java.util.List;

/**
 * Pyramidal Lucas-Kanade, after Bouguet (2000). Each level is a pass over the keypoints, from the smallest level up, and
 * hands on where it found them. The kernel's cycles are for one pixel of the window in one iteration.
 */
record OpticalFlow(
        @Default("both") Termination termination,
        @Default("0.01") @Range(min = 0, max = 1e6) double epsilon,

        @Default("10") @Range(min = 1, max = OpticalFlow.MAX_ITERATIONS)
        int numIterations,

        @Default("9") @Range(min = 2, max = 63) int windowDimension) {

    /** Also where a search that only epsilon ends is given up. */
    static final int MAX_ITERATIONS = 1000;
    /** Sampling the old window and its two gradients costs as much as this many iterations. */
    private static final int SET_UP_ITERATIONS = 3;
    /** A position between levels: two float32. */
    private static final int POSITION_BYTES = 8;

    enum Termination {
        BOTH,
        ITERATIONS,
        EPSILON
    }

    static void lower(KernelCall call) {
        OpticalFlow flow = call.params(OpticalFlow.class);
        boolean estimated = call.operands(3, 4).size() == 4;
        Pyramid before = call.pyramid(0, U8);
        Pyramid after = call.pyramid(1, U8);
        if (!after.equals(before.named(after.name()))) {
            throw call.isNot(1, "a pyramid of the size, scale and levels of " + Names.quote(before.name()));
        }
        GraphList points = call.keypoints(2);
        GraphList guesses = estimated ? call.keypoints(3) : points;
        if (guesses.items() != points.items() && !guesses.assumed() && !points.assumed()) {
            throw call.isNot(
                    3, "as long as " + Names.quote(points.name()) + ", which has " + points.items() + " keypoints");
        }
        // The old window needs a frame for its gradients. The new one is fetched with room to move half a window each
        // way.
        InputReach patches = InputReach.patch(flow.windowDimension + 3, 2 * flow.windowDimension + 1);
        double weight = (double) flow.windowDimension * flow.windowDimension * (SET_UP_ITERATIONS + flow.numIterations);
        NodePass.ListUse found = NodePass.ListUse.perItem(guesses, estimated ? Keypoint.BYTES : 0);
        for (int level = before.levels().size() - 1; level >= 0; level--) {
            NodePass.ListUse next = level == 0
                    ? NodePass.ListUse.perItem(call.gives(points.named(call.name())), Keypoint.BYTES)
                    : NodePass.ListUse.perItem(GraphList.other(call.name() + "#" + level), POSITION_BYTES);
            call.sweep(
                    new ItemPass(
                            patches,
                            weight,
                            flow.level(
                                    call.index(),
                                    points,
                                    level == 0,
                                    before.scale().shrink(level))),
                    ItemPass.row(points),
                    List.of(before.levels().get(level), after.levels().get(level)),
                    List.of(NodePass.ListUse.perItem(points, Keypoint.BYTES), found),
                    List.of(next));
            found = next;
        }
    }

    private ItemPass.Starter level(int node, GraphList planned, boolean last, double shrink) {
        return (images, lists) -> {
            Keypoint[] points = lists.get(0).keypoints();
            FlowTracker.TrackedPlace[] guesses = places(lists.get(1));
            if (guesses.length != points.length) {
                throw new InvalidInputException(
                        "/spec/nodes/" + node + "/inputs/3",
                        "there are " + guesses.length + " estimates for " + points.length + " keypoints");
            }
            FlowTracker tracker = new FlowTracker(this, images.get(0), images.get(1), shrink);
            FlowTracker.TrackedPlace[] places = new FlowTracker.TrackedPlace[points.length];
            Keypoint[] moved = new Keypoint[points.length];
            PixelFunction body = ItemPass.eachPoint(planned, points.length, i -> {
                Keypoint point = points[i];
                FlowTracker.TrackedPlace place = point.tracked()
                        ? tracker.track(point, guesses[i])
                        : new FlowTracker.TrackedPlace(point.x(), point.y(), false);
                // A smaller level that loses a point has only failed to help the next.
                places[i] = place.tracked() ? place : guesses[i];
                moved[i] = new Keypoint(
                        (int) Math.round(place.x()), (int) Math.round(place.y()), point.strength(), place.tracked());
            });
            return new ItemPass.ItemBatch(
                    body, List.of(last ? GraphValue.of(moved) : new GraphValue("places", places, null)));
        };
    }

    private static FlowTracker.TrackedPlace[] places(GraphValue list) {
        return list.value() instanceof FlowTracker.TrackedPlace[] places
                ? places
                : Arrays.stream(list.keypoints())
                        .map(point -> new FlowTracker.TrackedPlace(point.x(), point.y(), true))
                        .toArray(FlowTracker.TrackedPlace[]::new);
    }
}
