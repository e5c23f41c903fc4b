package dev.dryrack.openvx.image;

import static dev.dryrack.openvx.image.ImageFormat.U8;
import static java.util.Objects.requireNonNullElse;

import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.units.ByteSize;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Reads PNG, JPEG and PGM files. They are turned as their EXIF tag says. Transparency and colour profiles are passed over. */
public final class PictureReader {
    /** The most that a decoder may hold. A progressive JPEG takes as much again, off the heap. */
    private static final long MAX_DECODED_BYTES = 64L << 20;

    private PictureReader() {}

    /** The size of a picture, as U8 or RGB, from its header alone. */
    public static ImageType header(byte[] file) {
        return Pgm.recognises(file)
                ? new Pgm(file).type()
                : orientation(file).upright(withReader(file, PictureReader::header));
    }

    /** The picture in any format and at any size. A grey format has its luma. */
    public static Image decode(byte[] file, ImageType type, Runnable checkpoint) {
        ImageType found = header(file);
        PictureRows rows = Pgm.recognises(file)
                ? rows(new Pgm(file))
                : rows(withReader(file, PictureReader::read), orientation(file));
        if (!found.bounds().equals(type.bounds())) {
            rows = new Resampler(rows, found, type);
        }
        Image image = new Image(type);
        ImageFormat format = type.format();
        int[][][] block = new int[format.blockHeight()][4][type.width()];
        for (int top = 0; top < type.height(); top += block.length) {
            checkpoint.run();
            for (int y = 0; y < block.length; y++) {
                rows.read(top + y, block[y]);
                convert(block[y], format);
            }
            for (int channel = 0; channel < format.channels().size(); channel++) {
                if (format.channels().get(channel).shiftX() > 0) {
                    subsample(block[0][channel], block[block.length - 1][channel]);
                }
                for (int y = 0; y < block.length; y++) {
                    image.putRow(channel, top + y, 0, type.width(), block[y][channel], 0);
                }
            }
        }
        return image;
    }

    private static void convert(int[][] channels, ImageFormat format) {
        if (format.isRgb()) {
            Arrays.fill(channels[3], 255);
            return;
        }
        int[] luma = new int[channels[0].length];
        Arrays.setAll(luma, x -> Bt709.luma(channels[0][x], channels[1][x], channels[2][x]));
        if (format.isColour()) {
            Bt709.toYuv(channels, luma.length);
        }
        channels[0] = luma;
    }

    /** Gives each pixel the mean of its pair of columns in the two rows, which may be one. */
    private static void subsample(int[] upper, int[] lower) {
        for (int x = 0; x < upper.length; x += 2) {
            upper[x] = upper[x + 1] = lower[x] = lower[x + 1] = (upper[x] + upper[x + 1] + lower[x] + lower[x + 1]) / 4;
        }
    }

    private static Orientation orientation(byte[] file) {
        return Orientation.of(file, formatOf(file).equals("PNG"));
    }

    private static PictureRows rows(Pgm pgm) {
        return (y, rgb) -> {
            for (int x = 0; x < rgb[0].length; x++) {
                rgb[0][x] = rgb[1][x] = rgb[2][x] = pgm.nextSample();
            }
        };
    }

    /** Samples come from the raster, since {@code getRGB} would put a grey picture through a gamma curve. */
    private static PictureRows rows(BufferedImage picture, Orientation orientation) {
        Raster raster = picture.getRaster();
        int white = (1 << raster.getSampleModel().getSampleSize(0)) - 1;
        return (y, rgb) -> {
            for (int channel = 0; channel < 3; channel++) {
                int[] row = rgb[channel];
                orientation.readRow(raster, y, raster.getNumBands() < 3 ? 0 : channel, row);
                for (int x = 0; x < row.length; x++) {
                    row[x] = picture.getColorModel() instanceof IndexColorModel palette
                            ? (palette.getRGB(row[x]) >> (16 - 8 * channel)) & 0xFF
                            : (row[x] * 255 + white / 2) / white;
                }
            }
        };
    }

    private static ImageType header(ImageReader reader) throws IOException {
        ImageType grey = new ImageType(U8, reader.getWidth(0), reader.getHeight(0));
        var layouts = reader.getImageTypes(0);
        var colours = layouts.hasNext() ? layouts.next().getColorModel() : null;
        if (colours == null || colours.getNumColorComponents() > 3) {
            throw new InvalidInputException("", "expected a grey or RGB picture, not one in printing colours");
        }
        long decoded = (long) grey.pixels() * Math.max(1, colours.getPixelSize() / 8);
        if (decoded > MAX_DECODED_BYTES) {
            throw new InvalidInputException(
                    "",
                    "a picture may take " + new ByteSize(MAX_DECODED_BYTES) + " when decoded, and this one of "
                            + grey.width() + "x" + grey.height() + " takes " + new ByteSize(decoded));
        }
        return colours.getNumColorComponents() == 1 || isGreyPalette(colours) ? grey : grey.as(ImageFormat.RGB);
    }

    private static boolean isGreyPalette(ColorModel colours) {
        return colours instanceof IndexColorModel palette
                && IntStream.range(0, palette.getMapSize())
                        .allMatch(i ->
                                palette.getRed(i) == palette.getGreen(i) && palette.getRed(i) == palette.getBlue(i));
    }

    private static BufferedImage read(ImageReader reader) throws IOException {
        // The JPEG decoder only warns of a file that is cut short, and paints the rest grey.
        List<String> warnings = new ArrayList<>();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        BufferedImage picture = reader.read(0);
        if (warnings.stream().anyMatch(warning -> warning.contains("premature end of data"))) {
            throw new IOException("it ends before its last pixel");
        }
        return picture;
    }

    private interface ReaderAction<T> {
        T from(ImageReader reader) throws IOException;
    }

    private static <T> T withReader(byte[] file, ReaderAction<T> reading) {
        ImageReader reader = ImageIO.getImageReadersByFormatName(formatOf(file)).next();
        try (ImageInputStream input = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
            reader.setInput(input, true, true);
            return reading.from(reader);
        } catch (InvalidInputException e) {
            throw e;
        } catch (IOException | RuntimeException e) { // the decoders meet some damage with unchecked exceptions
            throw new InvalidInputException(
                    "",
                    "the " + formatOf(file) + " file is damaged: "
                            + requireNonNullElse(e.getMessage(), "it ends too soon"));
        } finally {
            reader.dispose();
        }
    }

    private static String formatOf(byte[] file) {
        String start = HexFormat.of().formatHex(file, 0, Math.min(4, file.length));
        if (start.equals("89504e47")) {
            return "PNG";
        } else if (start.startsWith("ffd8")) {
            return "JPEG";
        }
        throw new InvalidInputException("", "expected a PNG, JPEG or PGM file");
    }
}
