package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.openvx.image.Axis;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Range;
import java.util.List;

/** Kernels that change an image's size. */
final class ImageScaling {
    private ImageScaling() {}

    private interface PixelSource {
        int sample(TileBuffer in, int x, int y);
    }

    record ScaleParams(
            @Default("bilinear") Interpolation type,
            @Range(min = 1, max = ImageType.MAX_SIDE) int outputWidth,
            @Range(min = 1, max = ImageType.MAX_SIDE) int outputHeight) {}

    static List<Pass> scale(KernelCall call) {
        ScaleParams params = call.params(ScaleParams.class);
        ImageType source = call.input(U8);
        ImageType output = new ImageType(U8, params.outputWidth(), params.outputHeight());
        Axis across = new Axis(source.width(), output.width());
        Axis down = new Axis(source.height(), output.height());
        return switch (params.type()) {
            case NEAREST ->
                resample(
                        output,
                        around(across, down, 0),
                        Interpolation.NEAREST.weight(),
                        (in, x, y) -> in.samples()[in.at(across.nearest(x), down.nearest(y))]);
            case BILINEAR ->
                resample(
                        output,
                        around(across, down, 1),
                        1,
                        (in, x, y) -> bilinear(in, across.centre(x), down.centre(y)));
            case AREA ->
                resample(
                        output,
                        covered(across, down),
                        Math.max(1, source.pixels() / (4.0 * output.pixels())),
                        (in, x, y) -> area(in, across, down, x, y));
        };
    }

    private static int bilinear(TileBuffer in, double x, double y) {
        int left = (int) Math.floor(x);
        int top = (int) Math.floor(y);
        int[] samples = in.samples();
        int at = in.at(left, top);
        int below = at + in.stride();
        return Interpolation.blend(samples[at], samples[at + 1], samples[below], samples[below + 1], x - left, y - top);
    }

    private static int area(TileBuffer in, Axis across, Axis down, int x, int y) {
        long sum = 0;
        for (int row = down.start(y); row < down.end(y); row++) {
            for (int column = across.start(x); column < across.end(x); column++) {
                sum += down.overlap(y, row) * across.overlap(x, column) * in.samples()[in.at(column, row)];
            }
        }
        long whole = (long) across.in() * down.in();
        return (int) ((sum + whole / 2) / whole);
    }

    record HalfscaleParams(@Default("3") int kernelSize) {
        HalfscaleParams {
            KernelCall.requireOneOf("kernelSize", kernelSize, 1, 3, 5);
        }
    }

    static List<Pass> halfscale(KernelCall call) {
        int size = call.params(HalfscaleParams.class).kernelSize();
        ImageType source = call.input(U8);
        ImageType output = new ImageType(U8, (source.width() + 1) / 2, (source.height() + 1) / 2);
        Decimation blur = Decimation.of(source, output, size);
        return ImageMapping.of(output, blur, size * size / 9.0, blur);
    }

    /** The nearest pixels, and a halo round them. */
    static InputReach around(Axis across, Axis down, int halo) {
        return (input, region) -> new Rect(
                        across.nearest(region.left()),
                        down.nearest(region.top()),
                        across.nearest(region.right() - 1) + 1,
                        down.nearest(region.bottom() - 1) + 1)
                .grow(halo, halo);
    }

    static InputReach covered(Axis across, Axis down) {
        return (input, region) -> new Rect(
                across.start(region.left()),
                down.start(region.top()),
                across.end(region.right() - 1),
                down.end(region.bottom() - 1));
    }

    private static List<Pass> resample(ImageType output, InputReach reach, double weight, PixelSource sampler) {
        return ImageMapping.of(output, reach, weight, (in, out, region) -> {
            for (int y = region.top(); y < region.bottom(); y++) {
                for (int x = region.left(); x < region.right(); x++) {
                    out[0].samples()[out[0].at(x, y)] = sampler.sample(in[0], x, y);
                }
            }
        });
    }
}
