package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.ImageFormat;
import java.util.List;

/** Copies an image, a pyramid or keypoints. The kernel's cycles are for a byte. */
final class Copies {
    private Copies() {}

    static void lower(KernelCall call) {
        GraphData source = call.operands(1, 1).get(0);
        if (source instanceof GraphImage image) {
            image(call, image, call.gives(new GraphImage(call.name(), image.type())), 1);
        } else if (source instanceof Pyramid pyramid) {
            Pyramid copy = call.gives(pyramid.named(call.name()));
            for (int level = 0; level < copy.levels().size(); level++) {
                image(call, pyramid.levels().get(level), copy.levels().get(level), 1);
            }
        } else {
            GraphList points = call.keypoints(0);
            ItemPass pass = new ItemPass(InputReach.POINT, Keypoint.BYTES, (images, lists) -> {
                Keypoint[] from = lists.get(0).keypoints();
                Keypoint[] to = new Keypoint[from.length];
                return new ItemPass.ItemBatch(
                        ItemPass.eachPoint(points, from.length, point -> to[point] = from[point]),
                        List.of(GraphValue.of(to)));
            });
            call.sweep(
                    pass,
                    ItemPass.row(points),
                    List.of(),
                    List.of(NodePass.ListUse.perItem(points, Keypoint.BYTES)),
                    List.of(NodePass.ListUse.perItem(call.gives(points.named(call.name())), Keypoint.BYTES)));
        }
    }

    static void image(KernelCall call, GraphImage from, GraphImage to, double weightPerByte) {
        ImageFormat format = from.type().format();
        call.map(
                List.of(from),
                to,
                InputReach.POINT,
                weightPerByte * (double) format.bytes(2) / 2,
                (in, out, region) -> {
                    int start = out[0].start(region);
                    for (int channel = 0; channel < format.channels().size(); channel++) {
                        System.arraycopy(
                                in[0].samples(channel),
                                start,
                                out[0].samples(channel),
                                start,
                                out[0].end(region) - start);
                    }
                });
    }
}
