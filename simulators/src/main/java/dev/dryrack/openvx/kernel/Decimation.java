package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.Axis;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import java.util.stream.IntStream;

/** A binomial blur that is computed only at the pixels which nearest-neighbour scaling takes. */
record Decimation(Axis across, Axis down, int[] weights) implements InputReach, PixelFunction {
    static Decimation of(ImageType source, ImageType output, int size) {
        return new Decimation(
                new Axis(source.width(), output.width()),
                new Axis(source.height(), output.height()),
                SobelGradients.binomial(size));
    }

    @Override
    public Rect need(int input, Rect region) {
        return ImageScaling.around(across, down, weights.length / 2).need(input, region);
    }

    @Override
    public void compute(TileBuffer[] in, TileBuffer[] out, Rect region) {
        int radius = weights.length / 2;
        Rect need = need(0, region);
        int[] picks = IntStream.range(region.left(), region.right())
                .map(x -> across.nearest(x) - radius - need.left())
                .toArray();
        WeightedSum columns = new WeightedSum(need.width());
        WeightedSum row = new WeightedSum(need.width() - 2 * radius);
        int[] result = out[0].samples();
        for (int y = region.top(); y < region.bottom(); y++) {
            int corner = in[0].at(need.left(), down.nearest(y) - radius);
            int[] sums = row.filter(columns.filter(in[0].samples(), corner, in[0].stride(), weights), 0, 1, weights);
            int to = out[0].at(region.left(), y);
            for (int x = 0; x < picks.length; x++) {
                result[to + x] = sums[picks[x]] >> (4 * radius);
            }
        }
    }
}
