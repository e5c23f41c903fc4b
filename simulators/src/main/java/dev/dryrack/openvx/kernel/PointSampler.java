package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.schema.InvalidInputException;

/** Reads an image at any position. Outside it reads the border's constant, whatever the border's mode. */
record PointSampler(ImageType source, Interpolation type, int outside) {
    static PointSampler of(KernelCall call, Interpolation type) {
        if (type == Interpolation.AREA) {
            throw new InvalidInputException("/params/type", "a warp or remap is nearest_neighbor or bilinear");
        }
        return new PointSampler(call.input(U8), type, call.border().constantValue());
    }

    /** Whether any pixel bears on this position. */
    boolean sees(double x, double y) {
        return x > -1 && x < source.width() && y > -1 && y < source.height();
    }

    int sample(TileBuffer in, double x, double y) {
        if (!sees(x, y)) {
            return outside;
        }
        if (type == Interpolation.NEAREST) {
            return pixel(in, (int) Math.round(x), (int) Math.round(y));
        }
        int left = (int) Math.floor(x);
        int top = (int) Math.floor(y);
        return Interpolation.blend(
                pixel(in, left, top),
                pixel(in, left + 1, top),
                pixel(in, left, top + 1),
                pixel(in, left + 1, top + 1),
                x - left,
                y - top);
    }

    private int pixel(TileBuffer in, int x, int y) {
        return x < 0 || y < 0 || x >= source.width() || y >= source.height() ? outside : in.samples()[in.at(x, y)];
    }
}
