package dev.dryrack.openvx.image;

import com.drew.imaging.ImageProcessingException;
import com.drew.imaging.jpeg.JpegSegmentReader;
import com.drew.imaging.jpeg.JpegSegmentType;
import com.drew.imaging.png.PngChunk;
import com.drew.imaging.png.PngChunkReader;
import com.drew.imaging.png.PngChunkType;
import com.drew.lang.ByteArrayReader;
import com.drew.lang.SequentialByteArrayReader;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.ExifReader;
import java.awt.image.Raster;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/**
 * How a picture's stored rows become the upright picture, by its EXIF tag.
 *
 * @param transposed whether stored rows are upright columns
 * @param rightToLeft whether the stored columns are read from the last
 * @param bottomUp whether the stored rows are
 */
record Orientation(boolean transposed, boolean rightToLeft, boolean bottomUp) {
    static final Orientation UPRIGHT = new Orientation(false, false, false);

    /** A tag that cannot be read is passed over, as viewers do. Whether the picture is whole is the decoder's to say. */
    static Orientation of(byte[] file, boolean png) {
        Metadata metadata = new Metadata();
        SequentialByteArrayReader bytes = new SequentialByteArrayReader(file);
        try {
            if (png) {
                for (PngChunk chunk : new PngChunkReader().extract(bytes, Set.of(PngChunkType.eXIf))) {
                    new ExifReader().extract(new ByteArrayReader(chunk.getBytes()), metadata);
                }
            } else {
                JpegSegmentType exif = JpegSegmentType.APP1;
                new ExifReader()
                        .readJpegSegments(
                                JpegSegmentReader.readSegments(bytes, List.of(exif))
                                        .getSegments(exif),
                                metadata,
                                exif);
            }
        } catch (IOException | ImageProcessingException e) {
            return UPRIGHT;
        }
        ExifIFD0Directory tags = metadata.getFirstDirectoryOfType(ExifIFD0Directory.class);
        Integer tag = tags == null ? null : tags.getInteger(ExifIFD0Directory.TAG_ORIENTATION);
        if (tag == null || tag < 1 || tag > 8) {
            return UPRIGHT;
        }
        return new Orientation(
                tag >= 5, Set.of(2, 3, 7, 8).contains(tag), Set.of(3, 4, 6, 7).contains(tag));
    }

    ImageType upright(ImageType stored) {
        return transposed
                ? new ImageType(stored.format(), /* width= */ stored.height(), /* height= */ stored.width())
                : stored;
    }

    /** Reads one band of a row of the upright picture. */
    void readRow(Raster stored, int y, int band, int[] row) {
        if (transposed) {
            stored.getSamples(rightToLeft ? stored.getWidth() - 1 - y : y, 0, 1, row.length, band, row);
        } else {
            stored.getSamples(0, bottomUp ? stored.getHeight() - 1 - y : y, row.length, 1, band, row);
        }
        if (transposed ? bottomUp : rightToLeft) {
            for (int left = 0, right = row.length - 1; left < right; left++, right--) {
                int sample = row[left];
                row[left] = row[right];
                row[right] = sample;
            }
        }
    }
}
