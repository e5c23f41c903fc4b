package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.S16;
import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.openvx.image.Image;
import dev.dryrack.openvx.image.ImageFormat;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Range;
import java.util.List;

/** Burt and Adelson's pyramids. Each level is a pass of its own, so levels are fused, and dropped if nothing reads them. */
public final class Pyramids {
    private static final int BLUR_SIZE = 5;
    /** The kernels' cycles are for a pixel that is filtered. A copied one costs this part of that. */
    private static final double COPY_WEIGHT = 1.0 / 32;
    /** Expanding has on average a quarter of the taps that shrinking has, and then an addition. */
    private static final double EXPAND_WEIGHT = 0.3;

    private static final int STRIP_ROWS = 32;

    private Pyramids() {}

    record GaussianParams(
            @Range(min = 1, max = Pyramid.MAX_LEVELS) int levels,
            @Default("half") Pyramid.LevelScale scale) {}

    static void gaussian(KernelCall call) {
        GaussianParams params = call.params(GaussianParams.class);
        ImageType type = call.input(U8);
        Pyramid pyramid =
                call.gives(Pyramid.over(call.name(), type, params.scale(), params.levels(), "/params/levels"));
        GraphImage above = call.image(0, U8);
        Copies.image(call, above, pyramid.levels().get(0), COPY_WEIGHT);
        for (GraphImage level : pyramid.levels().subList(1, params.levels())) {
            shrink(call, above, level);
            above = level;
        }
    }

    record LaplacianParams(
            @Range(min = 1, max = Pyramid.MAX_LEVELS) int levels) {}

    static void laplacian(KernelCall call) {
        int count = call.params(LaplacianParams.class).levels();
        ImageType type = call.input(U8);
        List<String> names = call.names(2);
        Pyramid details =
                call.gives(Pyramid.over(names.get(0), type.as(S16), Pyramid.LevelScale.HALF, count, "/params/levels"));
        GraphImage above = call.image(0, U8);
        for (int level = 1; level <= count; level++) {
            GraphImage below = new GraphImage(
                    level == count ? names.get(1) : names.get(0) + "#" + level,
                    Pyramid.LevelScale.HALF.level(type, level, "/params/levels"));
            shrink(call, above, below);
            expand(call, above, -1, below, details.levels().get(level - 1));
            above = below;
        }
        call.gives(above);
    }

    static void reconstruct(KernelCall call) {
        call.operands(2, 2);
        Pyramid details = call.pyramid(0, S16);
        if (details.scale() != Pyramid.LevelScale.HALF) {
            throw call.isNot(0, "a pyramid of half scale");
        }
        GraphImage below = call.image(1, U8, S16);
        ImageFormat format = below.type().format();
        call.require(
                1,
                Pyramid.LevelScale.HALF.level(
                        details.first().as(format), details.levels().size(), "/inputs/0"));
        for (int level = details.levels().size() - 1; level >= 0; level--) {
            GraphImage detail = details.levels().get(level);
            GraphImage sum = level == 0
                    ? call.gives(new GraphImage(call.name(), detail.type().as(format)))
                    : new GraphImage(call.name() + "#" + level, detail.type());
            expand(call, detail, 1, below, sum);
            below = sum;
        }
    }

    /** The next level of a pyramid that is an input of the graph, and so was made before the frame. */
    public static Image nextLevel(Image above, ImageType type, Runnable checkpoint) {
        Decimation blur = Decimation.of(above.type(), type, BLUR_SIZE);
        Image level = new Image(type);
        TileBuffer[] in = {new TileBuffer()};
        TileBuffer[] out = {new TileBuffer()};
        for (int top = 0; top < type.height(); top += STRIP_ROWS) {
            checkpoint.run();
            Rect strip = new Rect(0, top, type.width(), top + STRIP_ROWS).clip(type.bounds());
            above.fetch(blur.need(0, strip), in[0]);
            out[0].hold(strip, type.format());
            blur.compute(in, out, strip);
            level.put(strip, type.planes(), out[0]);
        }
        return level;
    }

    private static void shrink(KernelCall call, GraphImage above, GraphImage level) {
        Decimation blur = Decimation.of(above.type(), level.type(), BLUR_SIZE);
        call.map(List.of(above), level, blur, 1, blur);
    }

    /** Adds to a large image, or takes from it, a small one at twice its size. */
    private static void expand(KernelCall call, GraphImage large, int sign, GraphImage small, GraphImage result) {
        ImageFormat format = result.type().format();
        InputReach reach = (input, region) -> input == 0 ? region : halved(region);
        call.map(List.of(large, small), result, reach, sign < 0 ? EXPAND_WEIGHT : 1, (in, out, region) -> {
            Rect need = halved(region);
            WeightedSum columns = new WeightedSum(need.width());
            int[][] weights = {{1, 6, 1}, {0, 4, 4}};
            for (int y = region.top(); y < region.bottom(); y++) {
                int[] sums = columns.filter(
                        in[1].samples(), in[1].at(need.left(), y / 2 - 1), in[1].stride(), weights[y & 1]);
                int from = in[0].at(0, y);
                int to = out[0].at(0, y);
                for (int x = region.left(); x < region.right(); x++) {
                    int at = x / 2 - need.left();
                    int sum = (x & 1) == 0 ? sums[at - 1] + 6 * sums[at] + sums[at + 1] : 4 * (sums[at] + sums[at + 1]);
                    out[0].samples()[to + x] = format.saturate(in[0].samples()[from + x] + (long) sign * (sum / 64));
                }
            }
        });
    }

    /** The small image's pixels lie at even x and y, so five taps reach three of them. */
    private static Rect halved(Rect region) {
        return new Rect(region.left() / 2, region.top() / 2, (region.right() + 1) / 2, (region.bottom() + 1) / 2)
                .grow(1, 1);
    }
}
