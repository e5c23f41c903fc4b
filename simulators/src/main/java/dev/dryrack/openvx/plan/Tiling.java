package dev.dryrack.openvx.plan;

import dev.dryrack.openvx.image.Rect;
import java.util.ArrayList;
import java.util.List;

/** An image cut into tiles, which are numbered in reading order and dealt to the clusters in consecutive runs. */
public record Tiling(Rect domain, int width, int height, int availableClusters) {
    public int columns() {
        return (domain.width() + width - 1) / width;
    }

    public int rows() {
        return (domain.height() + height - 1) / height;
    }

    public int count() {
        return columns() * rows();
    }

    /** Those that have a tile. */
    public int clusters() {
        return Math.min(availableClusters, count());
    }

    public Rect tile(int index) {
        int left = index % columns() * width;
        int top = index / columns() * height;
        return new Rect(left, top, left + width, top + height).clip(domain);
    }

    /** A whole tile, as far from the edges as any. */
    Rect middleTile() {
        return tile((rows() - 1) / 2 * columns() + (columns() - 1) / 2);
    }

    /** A cluster's tiles end where the next one's start. */
    public int firstTile(int cluster) {
        return (int) ((long) count() * cluster / clusters());
    }

    public int pixelsOf(int cluster) {
        return cluster < clusters() ? pixelsBefore(firstTile(cluster + 1)) - pixelsBefore(firstTile(cluster)) : 0;
    }

    private int pixelsBefore(int index) {
        if (index == count()) {
            return domain.pixels();
        }
        Rect tile = tile(index);
        return tile.top() * domain.width() + tile.left() * tile.height();
    }

    /** A cluster's tiles as the end of a row, whole rows, and the start of a row. */
    List<Rect> rectanglesOf(int cluster) {
        List<Rect> rectangles = new ArrayList<>();
        int columns = columns();
        for (int from = firstTile(cluster), end = firstTile(cluster + 1); from < end; ) {
            boolean wholeRows = from % columns == 0 && end - from >= columns;
            int to = wholeRows ? end / columns * columns : Math.min(end, (from / columns + 1) * columns);
            rectangles.add(tile(from).union(tile(to - 1)));
            from = to;
        }
        return rectangles;
    }
}
