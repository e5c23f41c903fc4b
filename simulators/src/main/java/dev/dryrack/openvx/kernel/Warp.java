package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U8;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** An affine or perspective warp. Outside its input it reads the border's constant, whatever the border's mode. */
final class Warp implements InputReach, PixelFunction {
    record WarpParams(
            @Range(min = -1e12, max = 1e12) List<List<Double>> matrix,
            @Default("bilinear") Interpolation type,

            @Range(min = 1, max = ImageType.MAX_SIDE) @Nullable
            Integer outputWidth,

            @Range(min = 1, max = ImageType.MAX_SIDE) @Nullable
            Integer outputHeight) {}

    /** A position in the input, in homogeneous coordinates. */
    private record Position(double x, double y, double z) {
        Position towards(Position other, double part) {
            return new Position(x + part * (other.x - x), y + part * (other.y - y), z + part * (other.z - z));
        }
    }

    private final ImageType source;
    private final double[] matrix = {0, 0, 0, 0, 0, 0, 0, 0, 1};
    private final PointSampler sampler;

    private Warp(PointSampler sampler, WarpParams params) {
        this.sampler = sampler;
        source = sampler.source();
        for (int i = 0; i < 3 * params.matrix().size(); i++) {
            matrix[i] = params.matrix().get(i / 3).get(i % 3).floatValue();
        }
    }

    static List<Pass> passes(KernelCall call, int rows) {
        WarpParams params = call.params(WarpParams.class);
        if (params.matrix().size() != rows || params.matrix().stream().anyMatch(row -> row.size() != 3)) {
            throw new InvalidInputException("/params/matrix", "expected " + rows + " rows of 3 numbers");
        }
        Warp warp = new Warp(PointSampler.of(call, params.type()), params);
        ImageType source = warp.source;
        return ImageMapping.of(
                new ImageType(
                        U8,
                        requireNonNullElse(params.outputWidth(), source.width()),
                        requireNonNullElse(params.outputHeight(), source.height())),
                warp,
                params.type().weight(),
                warp);
    }

    @Override
    public boolean scattered() {
        return true;
    }

    /**
     * The box round what the region sees of the input. The region is cut to the input's edges before the perspective
     * division, once for each side of the horizon, so that a tile which the horizon crosses needs no more than another.
     */
    @Override
    public Rect need(int input, Rect region) {
        List<Position> corners = List.of(
                map(region.left(), region.top()),
                map(region.right() - 1, region.top()),
                map(region.right() - 1, region.bottom() - 1),
                map(region.left(), region.bottom() - 1));
        Rect box = Rect.EMPTY;
        for (int side : new int[] {1, -1}) {
            List<Position> seen = cut(corners, p -> side * (p.x + 2 * p.z));
            seen = cut(seen, p -> side * ((source.width() + 1) * p.z - p.x));
            seen = cut(seen, p -> side * (p.y + 2 * p.z));
            seen = cut(seen, p -> side * ((source.height() + 1) * p.z - p.y));
            for (Position p : seen) {
                if (Math.abs(p.z) < 1e-30) { // only a singular matrix gives this
                    return source.bounds();
                }
                int x = (int) Math.max(0, Math.min(source.width() - 1, p.x / p.z));
                int y = (int) Math.max(0, Math.min(source.height() - 1, p.y / p.z));
                box = new Rect(x - 1, y - 1, x + 3, y + 3).union(box);
            }
        }
        return box.isEmpty() ? new Rect(0, 0, 1, 1) : box.clip(source.bounds());
    }

    /** The part of a polygon where a linear function is not negative (Sutherland and Hodgman). */
    private static List<Position> cut(List<Position> polygon, ToDoubleFunction<Position> height) {
        List<Position> kept = new ArrayList<>();
        for (int i = 0; i < polygon.size(); i++) {
            Position from = polygon.get(i);
            Position to = polygon.get((i + 1) % polygon.size());
            double here = height.applyAsDouble(from);
            double there = height.applyAsDouble(to);
            if (here >= 0) {
                kept.add(from);
            }
            if ((here < 0) != (there < 0)) {
                kept.add(from.towards(to, here / (here - there)));
            }
        }
        return kept;
    }

    private Position map(int x, int y) {
        return new Position(
                matrix[0] * x + matrix[1] * y + matrix[2],
                matrix[3] * x + matrix[4] * y + matrix[5],
                matrix[6] * x + matrix[7] * y + matrix[8]);
    }

    @Override
    public void compute(TileBuffer[] in, TileBuffer[] out, Rect region) {
        for (int y = region.top(); y < region.bottom(); y++) {
            for (int x = region.left(); x < region.right(); x++) {
                Position p = map(x, y);
                out[0].samples()[out[0].at(x, y)] = sampler.sample(in[0], p.x / p.z, p.y / p.z);
            }
        }
    }
}
