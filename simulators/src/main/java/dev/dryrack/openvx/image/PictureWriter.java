package dev.dryrack.openvx.image;

import static dev.dryrack.openvx.image.ImageFormat.U32;

import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Shows an image of any format as a PNG. */
public final class PictureWriter {
    private PictureWriter() {}

    public static byte[] png(Image image) {
        ImageType type = image.type();
        BufferedImage picture = new BufferedImage(
                type.width(),
                type.height(),
                type.format().isColour() ? BufferedImage.TYPE_3BYTE_BGR : BufferedImage.TYPE_BYTE_GRAY);
        WritableRaster raster = picture.getRaster();
        IntUnaryOperator shade = type.format().sampleBytes() == 1 ? sample -> sample : stretch(image);
        int[][] rows = new int[raster.getNumBands()][type.width()];
        for (int y = 0; y < type.height(); y++) {
            for (int band = 0; band < rows.length; band++) {
                int[] row = rows[band];
                image.getRow(band, y, 0, type.width(), row, 0);
                Arrays.setAll(row, x -> shade.applyAsInt(row[x]));
            }
            if (type.format().isColour() && !type.format().isRgb()) {
                Bt709.toRgb(rows, type.width());
            }
            for (int band = 0; band < rows.length; band++) {
                raster.setSamples(0, y, type.width(), 1, band, rows[band]);
            }
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (var output = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(picture, "png", output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** The largest sample becomes white. Zero is black, or mid-grey if there are negative samples. */
    private static IntUnaryOperator stretch(Image image) {
        ImageType type = image.type();
        long mask = type.format() == U32 ? 0xFFFF_FFFFL : -1;
        long least = 0;
        long most = 1;
        int[] row = new int[type.width()];
        for (int y = 0; y < type.height(); y++) {
            image.getRow(0, y, 0, type.width(), row, 0);
            for (int sample : row) {
                least = Math.min(least, sample & mask);
                most = Math.max(most, Math.abs(sample & mask));
            }
        }
        double scale = (least < 0 ? 127.0 : 255.0) / most;
        int zero = least < 0 ? 128 : 0;
        return sample -> zero + (int) Math.round((double) (sample & mask) * scale);
    }
}
