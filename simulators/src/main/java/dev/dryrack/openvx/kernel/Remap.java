package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.kind.InputFiles;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.FileRef;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Range;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads each pixel from where a table says. A tile gets its part of the table, and the box round what that part reads. */
final class Remap implements InputReach, PixelFunction {
    /** The planner asks about many regions, so the table is gone through once, for a box for each block of this side. */
    private static final int BLOCK = 8;

    record RemapParams(
            RemapTable.@Nullable Lens lens,
            @Nullable FileRef file,
            @Range(min = -1e12, max = 1e12) @Nullable List<List<Double>> matrix,
            @Default("bilinear") Interpolation type,

            @Range(min = 1, max = ImageType.MAX_SIDE) @Nullable
            Integer outputWidth,

            @Range(min = 1, max = ImageType.MAX_SIDE) @Nullable
            Integer outputHeight) {
        RemapParams {
            if (Stream.of(lens, file, matrix).filter(Objects::nonNull).count() != 1) {
                throw new InvalidInputException("", "a remap needs one table: lens, file or matrix");
            }
            if (matrix != null && (matrix.size() != 2 || matrix.stream().anyMatch(row -> row.size() != 3))) {
                throw new InvalidInputException("/matrix", "expected 2 rows of 3 numbers");
            }
        }

        RemapTable table(ImageType output, InputFiles files) {
            if (file != null) {
                return RemapTable.StoredTable.of(
                        files.read(file)
                                .orElseThrow(() -> new InvalidInputException(
                                        "/params/file",
                                        "there is no file " + Names.quote(file.id()) + "; POST /files gives an id")),
                        output);
            }
            return matrix == null
                    ? requireNonNull(lens)
                    : new RemapTable.AffineTable(matrix.stream()
                            .flatMap(List::stream)
                            .mapToDouble(entry -> entry)
                            .toArray());
        }
    }

    private final RemapTable table;
    private final PointSampler sampler;
    private final Rect bounds;
    /** By row of blocks, each made on first use. */
    private final Rect[][] boxes;

    private Remap(RemapTable table, PointSampler sampler, ImageType output) {
        this.table = table;
        this.sampler = sampler;
        bounds = output.bounds();
        boxes = new Rect[(output.height() + BLOCK - 1) / BLOCK][];
    }

    static void lower(KernelCall call) {
        RemapParams params = call.params(RemapParams.class);
        PointSampler sampler = PointSampler.of(call, params.type());
        ImageType output = new ImageType(
                U8,
                requireNonNullElse(params.outputWidth(), sampler.source().width()),
                requireNonNullElse(params.outputHeight(), sampler.source().height()));
        Remap remap = new Remap(params.table(output, call.files()), sampler, output);
        call.map(
                List.of(call.image(0, U8)),
                call.gives(new GraphImage(call.name(), output)),
                remap,
                params.type().weight(),
                remap,
                NodePass.ListUse.perItem(GraphList.other("table#" + call.name()), RemapTable.BYTES_PER_PIXEL));
    }

    @Override
    public boolean scattered() {
        return true;
    }

    @Override
    public Rect need(int input, Rect region) {
        Rect box = region.pixels() < BLOCK * BLOCK ? read(region) : readByBlocks(region);
        return box.isEmpty() ? new Rect(0, 0, 1, 1) : box;
    }

    private Rect readByBlocks(Rect region) {
        Rect box = Rect.EMPTY;
        for (int row = region.top() / BLOCK; row * BLOCK < region.bottom(); row++) {
            Rect[] blocks = blocks(row);
            for (int column = region.left() / BLOCK; column * BLOCK < region.right(); column++) {
                box = box.union(blocks[column]);
            }
        }
        return box;
    }

    private Rect[] blocks(int row) {
        if (boxes[row] == null) {
            boxes[row] = new Rect[(bounds.width() + BLOCK - 1) / BLOCK];
            Arrays.setAll(
                    boxes[row],
                    column -> read(new Rect(column * BLOCK, row * BLOCK, (column + 1) * BLOCK, (row + 1) * BLOCK)
                            .clip(bounds)));
        }
        return boxes[row];
    }

    /** The box round the pixels that a region reads. */
    private Rect read(Rect region) {
        float left = Float.MAX_VALUE;
        float top = Float.MAX_VALUE;
        float right = -1;
        float bottom = -1;
        for (int y = region.top(); y < region.bottom(); y++) {
            for (int x = region.left(); x < region.right(); x++) {
                float across = table.sourceX(x, y);
                float down = table.sourceY(x, y);
                if (sampler.sees(across, down)) {
                    left = across < left ? across : left;
                    top = down < top ? down : top;
                    right = across > right ? across : right;
                    bottom = down > bottom ? down : bottom;
                }
            }
        }
        if (left > right) {
            return Rect.EMPTY;
        }
        Rect box = sampler.type() == Interpolation.NEAREST
                ? new Rect(Math.round(left), Math.round(top), Math.round(right) + 1, Math.round(bottom) + 1)
                : new Rect(
                        (int) Math.floor(left),
                        (int) Math.floor(top),
                        (int) Math.floor(right) + 2,
                        (int) Math.floor(bottom) + 2);
        return box.clip(sampler.source().bounds());
    }

    @Override
    public void compute(TileBuffer[] in, TileBuffer[] out, Rect region) {
        int[] result = out[0].samples();
        for (int y = region.top(); y < region.bottom(); y++) {
            int row = out[0].at(0, y);
            for (int x = region.left(); x < region.right(); x++) {
                result[row + x] = sampler.sample(in[0], table.sourceX(x, y), table.sourceY(x, y));
            }
        }
    }
}
