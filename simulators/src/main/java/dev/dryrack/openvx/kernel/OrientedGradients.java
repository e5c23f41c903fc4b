package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.List;

/** Dalal and Triggs's histograms of oriented gradients (2005). Cells, and then windows, are the items that the clusters share. */
final class OrientedGradients {
    /** A tensor's element on the chip: 16-bit fixed point, as OpenVX has it. */
    static final int ELEMENT_BYTES = 2;
    /** Keeps a blank block's norm from being zero. */
    private static final double TINY = 1e-6;

    private OrientedGradients() {}

    record CellParams(
            @Default("8") @Range(min = 1, max = 256) int cellWidth,
            @Default("8") @Range(min = 1, max = 256) int cellHeight,
            @Default("9") @Range(min = 1, max = 360) int numBins) {
        /** The cells that lie wholly in the image. */
        Rect grid(ImageType image) {
            if (image.width() < cellWidth || image.height() < cellHeight) {
                throw new InvalidInputException(
                        "/inputs/0",
                        "the image is " + image + ", which is smaller than a cell of " + cellWidth + "x" + cellHeight);
            }
            return new Rect(0, 0, image.width() / cellWidth, image.height() / cellHeight);
        }

        Rect pixels(Rect cells) {
            return new Rect(
                    cells.left() * cellWidth,
                    cells.top() * cellHeight,
                    cells.right() * cellWidth,
                    cells.bottom() * cellHeight);
        }
    }

    /** The kernel's cycles are for a pixel. */
    static void cells(KernelCall call) {
        CellParams params = call.params(CellParams.class);
        Rect grid = params.grid(call.input(U8));
        List<String> names = call.names(2);
        ItemPass pass = new ItemPass(
                (input, cells) -> params.pixels(cells).grow(1, 1),
                params.cellWidth() * params.cellHeight(),
                (images, lists) -> {
                    float[][] magnitudes = new float[grid.height()][grid.width()];
                    float[][][] bins = new float[grid.height()][grid.width()][params.numBins()];
                    PixelFunction body = (in, out, cells) -> {
                        for (int y = cells.top(); y < cells.bottom(); y++) {
                            for (int x = cells.left(); x < cells.right(); x++) {
                                magnitudes[y][x] =
                                        tally(in[0], params.pixels(new Rect(x, y, x + 1, y + 1)), bins[y][x]);
                            }
                        }
                    };
                    return new ItemPass.ItemBatch(body, List.of(tensor(magnitudes), tensor(bins)));
                });
        GraphList magnitudes = call.gives(GraphList.tensor(names.get(0), grid.height(), grid.width()));
        GraphList bins = call.gives(GraphList.tensor(names.get(1), grid.height(), grid.width(), params.numBins()));
        call.sweep(
                pass,
                grid,
                List.of(call.image(0, U8)),
                List.of(),
                List.of(
                        NodePass.ListUse.perItem(magnitudes, ELEMENT_BYTES),
                        NodePass.ListUse.perItem(bins, (long) ELEMENT_BYTES * params.numBins())));
    }

    /** Adds each gradient's magnitude to the bin of its direction, and gives their mean. */
    private static float tally(TileBuffer in, Rect cell, float[] bins) {
        int[] samples = in.samples();
        double sum = 0;
        for (int y = cell.top(); y < cell.bottom(); y++) {
            for (int at = in.at(cell.left(), y), end = at + cell.width(); at < end; at++) {
                int gx = samples[at + 1] - samples[at - 1];
                int gy = samples[at + in.stride()] - samples[at - in.stride()];
                float magnitude = (float) Math.sqrt(gx * gx + gy * gy);
                double turns = Math.atan2(gy, gx) / (2 * Math.PI);
                bins[(int) ((turns < 0 ? turns + 1 : turns) * bins.length)] += magnitude;
                sum += magnitude;
            }
        }
        return (float) (sum / cell.pixels());
    }

    record FeatureParams(
            @Default("8") @Range(min = 1, max = 256) int cellWidth,
            @Default("8") @Range(min = 1, max = 256) int cellHeight,
            @Default("9") @Range(min = 1, max = 360) int numBins,
            @Default("16") @Range(min = 1, max = 1024) int blockWidth,
            @Default("16") @Range(min = 1, max = 1024) int blockHeight,
            @Default("8") @Range(min = 1, max = 1024) int blockStride,

            @Default("64") @Range(min = 1, max = ImageType.MAX_SIDE)
            int windowWidth,

            @Default("128") @Range(min = 1, max = ImageType.MAX_SIDE)
            int windowHeight,

            @Default("8") @Range(min = 1, max = ImageType.MAX_SIDE)
            int windowStride,

            @Default("0.2") @Range(min = 0, max = 1) double threshold) {
        private static final int MAX_LENGTH = 1 << 20;

        FeatureParams {
            requireWholeCells("/blockWidth", blockWidth, cellWidth);
            requireWholeCells("/blockHeight", blockHeight, cellHeight);
            for (int cell : new int[] {cellWidth, cellHeight}) {
                requireWholeCells("/blockStride", blockStride, cell);
                requireWholeCells("/windowStride", windowStride, cell);
            }
            if (windowWidth < blockWidth || windowHeight < blockHeight) {
                throw new InvalidInputException(
                        windowWidth < blockWidth ? "/windowWidth" : "/windowHeight",
                        "expected room for a block of " + blockWidth + "x" + blockHeight);
            }
        }

        private static void requireWholeCells(String pointer, int length, int cell) {
            if (length % cell != 0) {
                throw new InvalidInputException(
                        pointer, "expected a multiple of the cell's " + cell + " pixels, not " + length);
            }
        }

        Rect blocks() {
            return new Rect(
                    0, 0, (windowWidth - blockWidth) / blockStride + 1, (windowHeight - blockHeight) / blockStride + 1);
        }

        int blockLength() {
            return (blockWidth / cellWidth) * (blockHeight / cellHeight) * numBins;
        }

        /** Of a window's features. */
        int length() {
            long length = (long) blocks().pixels() * blockLength();
            if (length > MAX_LENGTH) {
                throw new InvalidInputException(
                        "/params", "a window would have " + length + " features, and may have " + MAX_LENGTH);
            }
            return (int) length;
        }

        /** How many cells lie under these windows. */
        long cellsUnder(Rect windows) {
            long columns = ((windows.width() - 1L) * windowStride + windowWidth) / cellWidth;
            return columns * (((windows.height() - 1L) * windowStride + windowHeight) / cellHeight);
        }
    }

    /** The kernel's cycles are for one feature of one window. Only the bins are read: the rest give sizes. */
    static void features(KernelCall call) {
        FeatureParams params = call.params(FeatureParams.class);
        call.operands(3, 3);
        ImageType image = call.image(0, U8).type();
        Rect grid = new CellParams(params.cellWidth(), params.cellHeight(), params.numBins()).grid(image);
        call.tensor(1, grid.height(), grid.width());
        GraphList bins = call.tensor(2, grid.height(), grid.width(), params.numBins());
        if (image.width() < params.windowWidth() || image.height() < params.windowHeight()) {
            throw new InvalidInputException(
                    "/inputs/0",
                    "the image is " + image + ", which is smaller than a window of " + params.windowWidth() + "x"
                            + params.windowHeight());
        }
        Rect windows = new Rect(
                0,
                0,
                (image.width() - params.windowWidth()) / params.windowStride() + 1,
                (image.height() - params.windowHeight()) / params.windowStride() + 1);
        int length = params.length();
        ItemPass pass = new ItemPass(InputReach.POINT, length, (images, lists) -> {
            float[][][] cells = (float[][][]) lists.get(0).value();
            float[][][] features = new float[windows.height()][windows.width()][length];
            PixelFunction body = (in, out, part) -> {
                for (int y = part.top(); y < part.bottom(); y++) {
                    for (int x = part.left(); x < part.right(); x++) {
                        describe(params, cells, x * params.windowStride(), y * params.windowStride(), features[y][x]);
                    }
                }
            };
            return new ItemPass.ItemBatch(body, List.of(tensor(features)));
        });
        GraphList features = call.gives(GraphList.tensor(call.name(), windows.height(), windows.width(), length));
        call.sweep(
                pass,
                windows,
                List.of(),
                List.of(new NodePass.ListUse(bins, part -> params.cellsUnder(part) * params.numBins() * ELEMENT_BYTES)),
                List.of(NodePass.ListUse.perItem(features, (long) ELEMENT_BYTES * length)));
    }

    /** A window's blocks in reading order, each with its cells in reading order, under L2-Hys: scaled to length 1, clipped, and scaled again. */
    private static void describe(FeatureParams params, float[][][] cells, int left, int top, float[] features) {
        Rect blocks = params.blocks();
        int columns = params.blockWidth() / params.cellWidth();
        int length = params.blockLength();
        for (int block = 0; block < blocks.pixels(); block++) {
            int x = (left + block % blocks.width() * params.blockStride()) / params.cellWidth();
            int y = (top + block / blocks.width() * params.blockStride()) / params.cellHeight();
            int start = block * length;
            for (int cell = 0; cell * params.numBins() < length; cell++) {
                System.arraycopy(
                        cells[y + cell / columns][x + cell % columns],
                        0,
                        features,
                        start + cell * params.numBins(),
                        params.numBins());
            }
            normalise(features, start, start + length, params.threshold());
            normalise(features, start, start + length, 1);
        }
    }

    private static void normalise(float[] values, int from, int to, double most) {
        double squares = 0;
        for (int i = from; i < to; i++) {
            squares += (double) values[i] * values[i];
        }
        double norm = Math.sqrt(squares) + TINY;
        for (int i = from; i < to; i++) {
            values[i] = (float) Math.min(most, values[i] / norm);
        }
    }

    private static GraphValue tensor(Object nested) {
        return new GraphValue("tensor", nested, null);
    }
}
