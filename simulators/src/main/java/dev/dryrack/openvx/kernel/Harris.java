package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Range;
import org.jspecify.annotations.Nullable;

/** Harris and Stephens's corner score, scaled as OpenVX has it. */
record Harris(
        @Range(min = 0) double strengthThresh,

        @Default("0") @Range(min = 0, max = ImageType.MAX_SIDE)
        double minDistance,

        @Default("0.04") @Range(min = 0, max = 1) double sensitivity,
        @Default("3") int gradientSize,
        @Default("3") int blockSize,
        @Range(min = 1, max = Keypoint.MAX_LISTED) @Nullable Integer capacity)
        implements Corners.Detector {

    Harris {
        KernelCall.requireOneOf("gradientSize", gradientSize, 3, 5, 7);
        KernelCall.requireOneOf("blockSize", blockSize, 3, 5, 7);
    }

    static void lower(KernelCall call) {
        Harris harris = call.params(Harris.class);
        int radius = harris.gradientSize / 2 + harris.blockSize / 2;
        new Corners.Search(call.input(U8), radius, true, harris.minDistance, harris.capacity, harris)
                .lower(call, (harris.gradientSize + harris.blockSize) / 6.0);
    }

    /** The sums are of whole numbers, so that a score is the same in whichever tile it is computed. */
    @Override
    public float[] score(TileBuffer in, Rect area) {
        Rect blocks = area.grow(blockSize / 2, blockSize / 2);
        SobelGradients gradients = SobelGradients.of(in, blocks, gradientSize);
        double scale = Math.pow((1 << (gradientSize - 1)) * 255.0 * blockSize, -4);
        float[] scores = new float[area.pixels()];
        for (int at = 0; at < scores.length; at++) {
            int corner = at / area.width() * blocks.width() + at % area.width();
            double xx = 0;
            double yy = 0;
            double xy = 0;
            for (int row = corner; row < corner + blockSize * blocks.width(); row += blocks.width()) {
                for (int i = row; i < row + blockSize; i++) {
                    double gx = gradients.across()[i];
                    double gy = gradients.down()[i];
                    xx += gx * gx;
                    yy += gy * gy;
                    xy += gx * gy;
                }
            }
            double score = scale * (xx * yy - xy * xy - sensitivity * (xx + yy) * (xx + yy));
            scores[at] = score > strengthThresh ? (float) score : Corners.NO_CORNER;
        }
        return scores;
    }
}
