package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U8;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.openvx.image.Axis;
import dev.dryrack.openvx.image.ImageFormat;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A node of the user's own, of which only the cost and the data are known. It is planned and timed, and computes nothing.
 *
 * @param cycles a core's, for a pixel of the output; null if the user has yet to give them
 */
public record CustomPass(InputReach reach, @Nullable Double cycles) implements Pass {
    private static final int MAX_IMAGES = 16;

    /**
     * @param halo the pixels that it reads on every side of an output pixel
     * @param haloY those above and below, if they differ
     * @param capacity the length of a list of keypoints that it gives after its images
     */
    record CustomParams(
            @Default("custom") String name,
            @Range(min = 0, max = 1e9) @Nullable Double cyclesPerPixel,
            @Default("0") @Range(min = 0, max = 1024) int halo,
            @Range(min = 0, max = 1024) @Nullable Integer haloY,
            @Nullable List<ImageFormat> inputFormats,
            @Nullable List<ImageFormat> outputFormats,

            @Range(min = 1, max = ImageType.MAX_SIDE) @Nullable
            Integer outputWidth,

            @Range(min = 1, max = ImageType.MAX_SIDE) @Nullable
            Integer outputHeight,

            @Range(min = 1, max = Keypoint.MAX_LISTED) @Nullable
            Integer capacity) {
        CustomParams {
            Names.requirePlainText("/name", name, 100);
            if (outputFormats != null
                    && (outputFormats.size() > MAX_IMAGES || (outputFormats.isEmpty() && capacity == null))) {
                throw new InvalidInputException(
                        "/outputFormats", "expected 1 to " + MAX_IMAGES + " formats, or none and a capacity");
            }
        }
    }

    @Override
    public double weight() {
        return 1;
    }

    static void lower(KernelCall call) {
        CustomParams params = call.params(CustomParams.class);
        List<GraphData> operands = call.operands(1, MAX_IMAGES);
        requireFormats(call, operands, params.inputFormats());
        List<GraphImage> inputs = operands.stream()
                .flatMap(operand -> operand.parts().stream())
                .filter(GraphImage.class::isInstance)
                .map(GraphImage.class::cast)
                .toList();
        if (inputs.isEmpty()) {
            throw call.isNot(0, "an image, of which a custom node needs one");
        }
        ImageType first = inputs.get(0).type();
        ImageType size = new ImageType(
                U8,
                requireNonNullElse(params.outputWidth(), first.width()),
                requireNonNullElse(params.outputHeight(), first.height()));
        List<ImageFormat> formats = requireNonNullElse(params.outputFormats(), List.of(first.format()));
        List<String> names = call.names(formats.size() + (params.capacity() == null ? 0 : 1));
        List<GraphImage> outputs = new ArrayList<>();
        for (ImageFormat format : formats) {
            outputs.add(call.gives(new GraphImage(names.get(outputs.size()), size.as(format))));
        }
        List<NodePass.ListUse> read = operands.stream()
                .filter(GraphList.class::isInstance)
                .map(list -> spread((GraphList) list, size))
                .toList();
        List<NodePass.ListUse> written = params.capacity() == null
                ? List.of()
                : List.of(spread(call.gives(GraphList.keypoints(names.get(formats.size()), params.capacity())), size));
        int haloY = requireNonNullElse(params.haloY(), params.halo());
        InputReach reach = (input, region) -> {
            ImageType source = inputs.get(input).type();
            return ImageScaling.covered(
                            new Axis(source.width(), size.width()), new Axis(source.height(), size.height()))
                    .need(input, region)
                    .grow(params.halo(), haloY);
        };
        call.add(new NodePass(
                call.index(),
                params.name(),
                new CustomPass(reach, params.cyclesPerPixel()),
                size.bounds(),
                call.border(),
                inputs,
                outputs,
                read,
                written));
    }

    private static void requireFormats(KernelCall call, List<GraphData> operands, @Nullable List<ImageFormat> formats) {
        if (formats == null) {
            return;
        }
        int[] images = IntStream.range(0, operands.size())
                .filter(input -> operands.get(input) instanceof GraphImage)
                .toArray();
        if (formats.size() != images.length) {
            throw new InvalidInputException(
                    "/params/inputFormats",
                    "expected one for each of its " + images.length + " input images, not " + formats.size());
        }
        for (int i = 0; i < images.length; i++) {
            call.image(images[i], formats.get(i));
        }
    }

    /** A list's items are taken to lie evenly over the image. */
    private static NodePass.ListUse spread(GraphList list, ImageType image) {
        double bytes = (double) list.items()
                * (list.kind() == GraphList.ListKind.KEYPOINTS ? Keypoint.BYTES : OrientedGradients.ELEMENT_BYTES);
        return new NodePass.ListUse(list, region -> (long) Math.ceil(bytes * region.pixels() / image.pixels()));
    }
}
