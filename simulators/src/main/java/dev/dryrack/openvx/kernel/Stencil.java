package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.schema.InvalidInputException;
import java.util.List;

/** The arithmetic of a filter from one grey image to another, a row at a time. */
@FunctionalInterface
interface Stencil {
    int MAX_SIZE = 9;

    /** Computes {@code count} pixels. The first is centred on {@code in[from]}, and goes to {@code out[to]}. */
    void row(int[] in, int from, int stride, int[] out, int to, int count);

    default void apply(TileBuffer in, TileBuffer out, Rect region) {
        for (int y = region.top(); y < region.bottom(); y++) {
            row(
                    in.samples(),
                    in.at(region.left(), y),
                    in.stride(),
                    out.samples(),
                    out.at(region.left(), y),
                    region.width());
        }
    }

    /** A filter with a matrix of the user's. Its kernel's cycles a pixel are for nine taps. */
    static List<Pass> over(List<List<Integer>> matrix, int taps, ImageType output, Stencil stencil) {
        return ImageMapping.of(
                output,
                InputReach.halo(matrix.get(0).size() / 2, matrix.size() / 2),
                taps / 9.0,
                (in, out, region) -> stencil.apply(in[0], out[0], region));
    }

    static void requireOddMatrix(String field, List<List<Integer>> matrix) {
        int columns = matrix.isEmpty() ? 0 : matrix.get(0).size();
        if (columns % 2 == 0
                || matrix.size() % 2 == 0
                || Math.max(columns, matrix.size()) > MAX_SIZE
                || matrix.stream().anyMatch(row -> row.size() != columns)) {
            throw new InvalidInputException(
                    "/" + field,
                    "expected rows of equal length, with an odd number of rows and of columns, up to " + MAX_SIZE);
        }
    }
}
