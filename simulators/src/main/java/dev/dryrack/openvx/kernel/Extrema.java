package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.S16;
import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import java.util.BitSet;
import java.util.List;

/** The least and greatest samples, and where they are. */
final class Extrema implements ImageReduction.PartialResult<Extrema> {
    /** A flat image has as many as it has pixels. */
    static final int MAX_LOCATIONS = 1 << 15;
    /** The values, the counts and a short list of places. */
    private static final long PARTIAL_BYTES = 256;

    record Location(int x, int y) {}

    record ExtremaValue(
            int minVal, int maxVal, int minCount, int maxCount, List<Location> minLoc, List<Location> maxLoc) {}

    /** The greatest value so far. The minimum is the greatest of the negated samples. */
    private static final class Peak {
        private int value = Integer.MIN_VALUE;
        private final BitSet places = new BitSet();

        boolean admits(int candidate) {
            if (candidate > value) {
                value = candidate;
                places.clear();
            }
            return candidate == value;
        }

        void merge(Peak other) {
            if (admits(other.value)) {
                places.or(other.places);
            }
        }
    }

    private final int width;
    private final Peak least = new Peak();
    private final Peak most = new Peak();

    private Extrema(int width) {
        this.width = width;
    }

    static List<Pass> passes(KernelCall call) {
        int width = call.input(U8, S16).width();
        return List.of(new ImageReduction<>(
                InputReach.POINT, 1, pixels -> PARTIAL_BYTES, () -> new Extrema(width), Extrema::found));
    }

    @Override
    public void add(TileBuffer in, Rect region) {
        for (int y = region.top(); y < region.bottom(); y++) {
            for (int x = region.left(); x < region.right(); x++) {
                int sample = in.samples()[in.at(x, y)];
                if (least.admits(-sample)) {
                    least.places.set(y * width + x);
                }
                if (most.admits(sample)) {
                    most.places.set(y * width + x);
                }
            }
        }
    }

    @Override
    public void merge(Extrema other) {
        least.merge(other.least);
        most.merge(other.most);
    }

    private GraphValue found() {
        ExtremaValue found = new ExtremaValue(
                -least.value,
                most.value,
                least.places.cardinality(),
                most.places.cardinality(),
                locations(least),
                locations(most));
        boolean cut = Math.max(found.minCount(), found.maxCount()) > MAX_LOCATIONS;
        return new GraphValue(
                "extrema", found, cut ? "lists only the first " + MAX_LOCATIONS + " places of each extreme" : null);
    }

    private List<Location> locations(Peak peak) {
        return peak.places.stream()
                .limit(MAX_LOCATIONS)
                .mapToObj(place -> new Location(place % width, place / width))
                .toList();
    }
}
