package dev.dryrack.openvx.plan;

import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.kernel.GraphImage;
import dev.dryrack.openvx.kernel.NodePass;

/**
 * Maps tiles of a group's domain to the parts of a step's that they own. Neighbours share an edge before and after, so the
 * parts cover the step's domain once. Edges fall on whole chroma samples.
 */
record TileShare(Rect from, Rect to, int blockWidth, int blockHeight) {
    static TileShare of(Rect groupDomain, NodePass step) {
        int blockWidth = 1;
        int blockHeight = 1;
        for (GraphImage output : step.outputs()) {
            blockWidth = Math.max(blockWidth, output.type().format().blockWidth());
            blockHeight = Math.max(blockHeight, output.type().format().blockHeight());
        }
        return new TileShare(groupDomain, step.domain(), blockWidth, blockHeight);
    }

    Rect part(Rect tile) {
        if (from.right() == to.right() && from.bottom() == to.bottom()) {
            return tile;
        }
        Rect part = scaled(tile);
        return part.isEmpty() ? Rect.EMPTY : part;
    }

    Rect atLeastAPixel(Rect tile) {
        Rect part = part(tile);
        if (!part.isEmpty()) {
            return part;
        }
        part = scaled(tile);
        return new Rect(
                part.left(),
                part.top(),
                Math.max(part.right(), part.left() + blockWidth),
                Math.max(part.bottom(), part.top() + blockHeight));
    }

    private Rect scaled(Rect tile) {
        return new Rect(column(tile.left()), row(tile.top()), column(tile.right()), row(tile.bottom()));
    }

    private int column(int x) {
        return (x * to.width() / from.width()) & -blockWidth;
    }

    private int row(int y) {
        return (y * to.height() / from.height()) & -blockHeight;
    }
}
