package dev.dryrack.openvx.plan;

import dev.dryrack.openvx.image.Rect;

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

    public int owner(int tile) {
        return (int) (((tile + 1L) * clusters() - 1) / count());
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

    public interface PartVisitor {
        void visit(int owner, Rect part);
    }

    /** Cuts a region of the image into rectangles that each lie with one cluster. */
    public void split(Rect region, PartVisitor visitor) {
        for (int row = region.top() / height; row * height < region.bottom(); row++) {
            int last = row * columns() + (region.right() - 1) / width;
            for (int from = row * columns() + region.left() / width; from <= last; ) {
                int owner = owner(from);
                int to = Math.min(last, firstTile(owner + 1) - 1);
                visitor.visit(owner, tile(from).union(tile(to)).clip(region));
                from = to + 1;
            }
        }
    }
}
