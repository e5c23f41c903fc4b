package dev.dryrack.openvx.graph;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.kind.InputFiles;
import dev.dryrack.openvx.image.Format;
import dev.dryrack.openvx.image.Image;
import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.PictureReader;
import dev.dryrack.openvx.image.TestPattern;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.FileRef;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Range;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@Doc("An image that the graph reads: a picture file, or a pattern.")
public record GraphInput(
        @Doc("What nodes call it.") String name,

        @Doc("By default U8, or RGB for a file in colour. A file can be read as U8, RGB or RGBX.") @Nullable
        Format format,

        @Doc("Needed for a pattern.") @Range(min = 1, max = ImageType.MAX_SIDE) @Nullable
        Integer width,

        @Doc("Needed for a pattern.") @Range(min = 1, max = ImageType.MAX_SIDE) @Nullable
        Integer height,

        @Doc("What to draw if there is no file. By default, shapes.") @Nullable
        TestPattern pattern,

        @Doc("The pattern's seed.") @Default("1") int seed,

        @Doc("For the uniform pattern: a value for each channel, or one for all.") @Nullable
        List<Integer> value,

        @Doc("A PNG, JPEG or PGM file.") @Nullable FileRef file) {

    public GraphInput {
        PipelineSpec.requireName("/name", name);
        if (file == null && (width == null || height == null)) {
            throw new InvalidInputException(width == null ? "/width" : "/height", "is needed, unless there is a file");
        }
        if (file != null && pattern != null) {
            throw new InvalidInputException("/pattern", "an input has a file or a pattern, not both");
        }
        if (file != null && format != null && format != Format.U8 && !format.isRgb()) {
            throw new InvalidInputException("/format", "a file is read as U8, RGB or RGBX; convert it with a node");
        }
        if (value != null) {
            Format samples = requireNonNullElse(format, Format.U8);
            int channels = samples.channels().size();
            if (pattern != TestPattern.UNIFORM
                    || (value.size() != 1 && value.size() != channels)
                    || value.stream().anyMatch(sample -> samples.saturate(sample) != sample)) {
                throw new InvalidInputException(
                        "/value",
                        "expected the uniform pattern, with one value or one for each channel, from "
                                + samples.minimum() + " to " + samples.maximum());
            }
        }
    }

    /** Opens the file, but reads no more than its header. */
    ImageType type(InputFiles files) {
        if (file == null) {
            return new ImageType(requireNonNullElse(format, Format.U8), requireNonNull(width), requireNonNull(height));
        }
        ImageType found = fromFile(file, files, PictureReader::header);
        if ((width != null && width != found.width()) || (height != null && height != found.height())) {
            throw new InvalidInputException(
                    width != null && width != found.width() ? "/width" : "/height",
                    "the file is " + found + "; leave the size out, or scale it with a node");
        }
        return found.as(requireNonNullElse(format, found.format()));
    }

    Image image(ImageType type, InputFiles files) {
        return file == null
                ? requireNonNullElse(pattern, TestPattern.SHAPES)
                        .draw(type, seed, requireNonNullElse(value, List.of(0)))
                : fromFile(file, files, bytes -> PictureReader.decode(bytes, type.format()));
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
