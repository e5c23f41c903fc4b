package dev.dryrack.openvx.image;

import java.util.Arrays;

/** Brings a picture to another size a row at a time, by the mean of what each new pixel covers. */
final class Resampler implements PictureRows {
    private final PictureRows source;
    private final Axis across;
    private final Axis down;
    private final int[][] row;
    private int rowsRead;

    Resampler(PictureRows source, ImageType from, ImageType to) {
        this.source = source;
        across = new Axis(from.width(), to.width());
        down = new Axis(from.height(), to.height());
        row = new int[3][from.width()];
    }

    @Override
    public void read(int y, int[][] rgb) {
        long[][] sums = new long[3][across.out()];
        for (int from = down.start(y); from < down.end(y); from++) {
            while (rowsRead <= from) {
                source.read(rowsRead++, row);
            }
            for (int x = 0; x < across.out(); x++) {
                for (int column = across.start(x); column < across.end(x); column++) {
                    long weight = down.overlap(y, from) * across.overlap(x, column);
                    for (int channel = 0; channel < 3; channel++) {
                        sums[channel][x] += weight * row[channel][column];
                    }
                }
            }
        }
        long whole = (long) across.in() * down.in();
        for (int channel = 0; channel < 3; channel++) {
            long[] sum = sums[channel];
            Arrays.setAll(rgb[channel], x -> (int) ((sum[x] + whole / 2) / whole));
        }
    }
}
