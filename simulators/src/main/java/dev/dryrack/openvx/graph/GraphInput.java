package dev.dryrack.openvx.graph;

import static dev.dryrack.openvx.image.ImageFormat.S16;
import static dev.dryrack.openvx.image.ImageFormat.U8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.kind.Context;
import dev.dryrack.kind.InputFiles;
import dev.dryrack.openvx.image.Image;
import dev.dryrack.openvx.image.ImageFormat;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.PictureReader;
import dev.dryrack.openvx.image.TestPattern;
import dev.dryrack.openvx.kernel.GraphData;
import dev.dryrack.openvx.kernel.GraphImage;
import dev.dryrack.openvx.kernel.GraphList;
import dev.dryrack.openvx.kernel.GraphNode;
import dev.dryrack.openvx.kernel.Keypoint;
import dev.dryrack.openvx.kernel.Pyramid;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.FileRef;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Range;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("What the graph reads: a picture file, a pattern, a pyramid of either, or keypoints.")
public record GraphInput(
        @Doc("What nodes call it.") String name,

        @Doc("For a pattern, U8 by default. A file is by default brought to the format that its readers take.")
        @Nullable
        ImageFormat format,

        @Doc("Needed for a pattern. A file is scaled to it.") @Range(min = 1, max = ImageType.MAX_SIDE) @Nullable
        Integer width,

        @Doc("Needed for a pattern. A file is scaled to it.") @Range(min = 1, max = ImageType.MAX_SIDE) @Nullable
        Integer height,

        @Doc("What to draw if there is no file. By default, shapes.") @Nullable
        TestPattern pattern,

        @Doc("The pattern's seed.") @Default("1") int seed,

        @Doc("For the uniform pattern: a value for each channel, or one for all.") @Nullable
        List<Integer> value,

        @Doc("A PNG, JPEG or PGM file.") @Nullable FileRef file,

        @Doc("Moves the image right and down by two numbers of pixels, as a camera's next frame would.")
        @Range(min = -ImageType.MAX_SIDE, max = ImageType.MAX_SIDE)
        @Nullable
        List<Integer> shift,

        @Doc("Makes it the image's Gaussian pyramid of so many levels, as an earlier frame left it.")
        @Range(min = 1, max = Pyramid.MAX_LEVELS)
        @Nullable
        Integer levels,

        @Doc("That pyramid's scale. By default, half.") Pyramid.@Nullable LevelScale scale,

        @Doc("Makes it this list of keypoints, and no image.") @Nullable
        List<Keypoint> keypoints,

        @Doc("Makes it a list of so many keypoints, in a grid over the width and height.")
        @Range(min = 1, max = Keypoint.MAX_LISTED)
        @Nullable
        Integer gridPoints) {

    public GraphInput {
        GraphNode.requireName("/name", name);
        if (keypoints != null || gridPoints != null) {
            boolean image = Stream.of(format, pattern, value, file, shift, levels, scale)
                    .anyMatch(Objects::nonNull);
            if (image || (keypoints != null && (gridPoints != null || width != null || height != null))) {
                throw new InvalidInputException(
                        keypoints != null ? "/keypoints" : "/gridPoints",
                        "an input is keypoints, a grid of them or an image, and has the fields of only one");
            }
        }
        if (keypoints != null && keypoints.size() > Keypoint.MAX_LISTED) {
            throw new InvalidInputException(
                    "/keypoints", "expected at most " + Keypoint.MAX_LISTED + ", not " + keypoints.size());
        }
        if (keypoints == null && file == null && (width == null || height == null)) {
            throw new InvalidInputException(width == null ? "/width" : "/height", "is needed, unless there is a file");
        }
        if (file != null && pattern != null) {
            throw new InvalidInputException("/pattern", "an input has a file or a pattern, not both");
        }
        if (shift != null && shift.size() != 2) {
            throw new InvalidInputException("/shift", "expected two numbers, [dx, dy], not " + shift.size());
        }
        if (scale != null && levels == null) {
            throw new InvalidInputException("/scale", "is a pyramid's, so it needs levels");
        }
        if (levels != null && format != null && format != U8 && format != S16) {
            throw new InvalidInputException("/format", "a pyramid is U8 or S16, not " + format);
        }
        if (value != null) {
            requireUniform(pattern, requireNonNullElse(format, U8), value);
        }
    }

    private static void requireUniform(@Nullable TestPattern pattern, ImageFormat format, List<Integer> value) {
        if (pattern != TestPattern.UNIFORM
                || (value.size() != 1 && value.size() != format.channels().size())
                || value.stream().anyMatch(sample -> format.saturate(sample) != sample)) {
            throw new InvalidInputException(
                    "/value",
                    "expected the uniform pattern, with one value or one for each channel, from " + format.minimum()
                            + " to " + format.maximum());
        }
    }

    /**
     * Opens the file, but reads no more than its header.
     *
     * @param needed gives the format for a picture, from the one that it has
     * @param warnings is told of a picture that is scaled
     */
    GraphData declare(InputFiles files, Function<ImageFormat, ImageFormat> needed, Consumer<String> warnings) {
        if (keypoints != null || gridPoints != null) {
            return GraphList.keypoints(name, keypoints != null ? keypoints.size() : requireNonNull(gridPoints));
        }
        ImageType type;
        if (file == null) {
            type = new ImageType(requireNonNullElse(format, U8), requireNonNull(width), requireNonNull(height));
        } else {
            ImageType found = fromFile(file, files, PictureReader::header);
            type = fit(found, requireNonNullElse(format, levels == null ? needed.apply(found.format()) : U8));
            if (!type.bounds().equals(found.bounds())) {
                warnings.accept("the picture for " + name + " is " + found.width() + "x" + found.height()
                        + ", and was scaled to " + type);
            }
        }
        if (shift != null
                && (shift.get(0) % type.format().blockWidth() != 0
                        || shift.get(1) % type.format().blockHeight() != 0)) {
            throw new InvalidInputException(
                    "/shift", type.format() + " has subsampled chroma, so it moves by even numbers");
        }
        return levels == null
                ? new GraphImage(name, type)
                : Pyramid.over(name, type, requireNonNullElse(scale, Pyramid.LevelScale.HALF), levels, "/levels");
    }

    /** A side that is left out keeps the picture's proportions, in whole chroma samples. */
    private ImageType fit(ImageType found, ImageFormat wanted) {
        double zoom =
                width != null ? (double) width / found.width() : height != null ? (double) height / found.height() : 1;
        return new ImageType(
                wanted,
                requireNonNullElse(width, wholeBlocks(zoom * found.width(), wanted.blockWidth())),
                requireNonNullElse(height, wholeBlocks(zoom * found.height(), wanted.blockHeight())));
    }

    private static int wholeBlocks(double length, int block) {
        return block * Math.max(1, (int) Math.round(length) / block);
    }

    /** The image, or a pyramid's first level. */
    Image image(ImageType type, Context context) {
        Image image = file == null
                ? requireNonNullElse(pattern, TestPattern.SHAPES)
                        .draw(type, seed, requireNonNullElse(value, List.of(0)), context::checkpoint)
                : fromFile(file, context.files(), bytes -> PictureReader.decode(bytes, type, context::checkpoint));
        return shift == null ? image : image.shifted(shift.get(0), shift.get(1));
    }

    Keypoint[] points() {
        if (keypoints != null) {
            return keypoints.toArray(Keypoint[]::new);
        }
        int count = requireNonNull(gridPoints);
        double across = requireNonNull(width);
        double down = requireNonNull(height);
        int columns = (int) Math.min(count, Math.ceil(Math.sqrt(count * across / down)));
        int rows = (count + columns - 1) / columns;
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    int row = i / columns;
                    return new Keypoint(
                            (int) ((i % columns + 0.5) * across / columns), (int) ((row + 0.5) * down / rows), 1, true);
                })
                .toArray(Keypoint[]::new);
    }

    private static <T> T fromFile(FileRef file, InputFiles files, Function<byte[], T> reader) {
        try {
            return reader.apply(files.read(file)
                    .orElseThrow(() -> new InvalidInputException(
                            "", "there is no file " + Names.quote(file.id()) + "; POST /files gives an id")));
        } catch (InvalidInputException e) {
            throw e.under("/file");
        }
    }
}
