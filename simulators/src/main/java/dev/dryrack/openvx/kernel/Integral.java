package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U32;
import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * The integral image, in two passes. The first sums rows and columns in strips. Combined, these give the integral
 * along the lines of a coarse grid, from which the second pass fills in any tile without waiting for its neighbours.
 */
final class Integral implements ImageReduction.PartialResult<Integral> {
    private static final int STRIP = 32;

    /** For each upright strip, the sums of its rows. Once combined, the integral just left of the next strip. */
    private final int[][] upright;
    /** The same for level strips and their columns. */
    private final int[][] level;

    private Integral(ImageType type) {
        upright = new int[(type.width() + STRIP - 1) / STRIP][type.height()];
        level = new int[(type.height() + STRIP - 1) / STRIP][type.width()];
    }

    static List<Pass> passes(KernelCall call) {
        ImageType type = call.input(U8);
        return List.of(
                new ImageReduction<>(
                        InputReach.POINT,
                        0.25,
                        pixels -> 2 * Integer.BYTES * pixels / STRIP,
                        () -> new Integral(type),
                        Integral::combined),
                new ImageMapping(List.of(type.as(U32)), true, (input, region) -> fromGrid(region), 0.75, null));
    }

    private static Rect fromGrid(Rect region) {
        return new Rect(region.left() / STRIP * STRIP, region.top() / STRIP * STRIP, region.right(), region.bottom());
    }

    @Override
    public void add(TileBuffer in, Rect region) {
        for (int y = region.top(); y < region.bottom(); y++) {
            for (int x = region.left(); x < region.right(); x++) {
                int sample = in.samples()[in.at(x, y)];
                upright[x / STRIP][y] += sample;
                level[y / STRIP][x] += sample;
            }
        }
    }

    @Override
    public void merge(Integral other) {
        addTo(upright, other.upright);
        addTo(level, other.level);
    }

    private static void addTo(int[][] sums, int[][] more) {
        for (int strip = 0; strip < sums.length; strip++) {
            for (int i = 0; i < sums[strip].length; i++) {
                sums[strip][i] += more[strip][i];
            }
        }
    }

    private PixelFunction combined() {
        accumulate(upright);
        accumulate(level);
        return (in, out, region) -> fill(in[0], out[0], region);
    }

    private static void accumulate(int[][] sums) {
        for (int strip = 0; strip < sums.length; strip++) {
            int run = 0;
            for (int i = 0; i < sums[strip].length; i++) {
                run += sums[strip][i];
                sums[strip][i] = run + before(sums, strip, i);
            }
        }
    }

    private static int before(int[][] sums, int strip, int i) {
        return strip == 0 || i < 0 ? 0 : sums[strip - 1][i];
    }

    /** Sums wrap round at 32 bits, as the specification has it. */
    private void fill(TileBuffer in, TileBuffer out, Rect region) {
        Rect block = fromGrid(region);
        int[] above = new int[block.width()];
        Arrays.setAll(above, i -> before(level, block.top() / STRIP, block.left() + i));
        for (int y = block.top(); y < block.bottom(); y++) {
            int run = before(upright, block.left() / STRIP, y) - before(upright, block.left() / STRIP, y - 1);
            int row = in.at(block.left(), y);
            for (int i = 0; i < above.length; i++) {
                run += in.samples()[row + i];
                above[i] += run;
            }
            if (y >= region.top()) {
                System.arraycopy(
                        above, region.left() - block.left(), out.samples(), out.at(region.left(), y), region.width());
            }
        }
    }
}
