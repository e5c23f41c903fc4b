package dev.dryrack.openvx.plan;

import dev.dryrack.openvx.image.Rect;
import java.util.ArrayList;
import java.util.List;

/** An image on the chip. Each cluster keeps the tiles that it computed, which come to at most three rectangles. */
public record Spread(List<ClusterHolding> holdings) {
    public record ClusterHolding(int cluster, Rect part) {}

    static Spread of(Tiling tiling, TileShare share) {
        List<ClusterHolding> holdings = new ArrayList<>();
        for (int cluster = 0; cluster < tiling.clusters(); cluster++) {
            for (Rect run : tiling.rectanglesOf(cluster)) {
                holdings.add(new ClusterHolding(cluster, share.part(run)));
            }
        }
        return new Spread(holdings);
    }

    /** For each of so many clusters. */
    public long[] pixels(int clusters) {
        long[] pixels = new long[clusters];
        holdings.forEach(holding -> pixels[holding.cluster()] += holding.part().pixels());
        return pixels;
    }
}
