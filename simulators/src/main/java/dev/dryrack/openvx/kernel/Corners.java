package dev.dryrack.openvx.kernel;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The corners that a detector finds in the tiles, from a score for each pixel. */
final class Corners implements ImageReduction.PartialResult<Corners> {

    static final float NO_CORNER = -1;
    /** Bounds the memory that noise can take. Weaker candidates are dropped. */
    private static final int MAX_CANDIDATES = 1 << 19;
    /** For timing, which must not depend on the pixels: one in this many is taken to be a candidate. */
    private static final int PIXELS_PER_CANDIDATE = 512;

    /** And one in this many to be a corner, unless the node gives its capacity. */
    private static final int PIXELS_PER_CORNER = 2048;

    interface Detector {
        /** The strength of each pixel of the area, row by row, or {@link #NO_CORNER}. */
        float[] score(TileBuffer in, Rect area);
    }

    /**
     * @param radius how far from a pixel the detector reads; pixels nearer the edge than this are skipped
     * @param localMaxima whether a corner must be stronger than its neighbours
     * @param minDistance a corner is dropped if a stronger one is nearer than this
     * @param capacity how many of the strongest are kept
     */
    record Search(
            ImageType image,
            int radius,
            boolean localMaxima,
            double minDistance,
            @Nullable Integer capacity,
            Detector detector) {
        void lower(KernelCall call, double weight) {
            int typical = (int) Math.min(
                    Keypoint.MAX_LISTED,
                    Math.ceil(image.pixels() / Math.max(PIXELS_PER_CORNER, minDistance * minDistance)));
            GraphList corners = new GraphList(
                    call.name(),
                    GraphList.ListKind.KEYPOINTS,
                    List.of(requireNonNullElse(capacity, typical)),
                    capacity == null);
            call.reduce(
                    new ImageReduction<>(
                            InputReach.halo(radius + 1, radius + 1),
                            weight,
                            pixels -> Long.BYTES * (1 + pixels / PIXELS_PER_CANDIDATE),
                            () -> new Corners(this),
                            Corners::keypoints),
                    call.gives(corners));
        }
    }

    private final Search search;
    /** The negated bits of the strength above the pixel's number, so that the strongest sort first. */
    private long[] candidates = new long[64];

    private int held;
    private long found;

    private Corners(Search search) {
        this.search = search;
    }

    @Override
    public void add(TileBuffer in, Rect region) {
        Rect valid = search.image().bounds().grow(-search.radius(), -search.radius());
        Rect own = region.clip(valid);
        if (own.pixels() == 0) {
            return;
        }
        Rect area = own.grow(1, 1).clip(valid);
        float[] scores = search.detector().score(in, area);
        for (int y = own.top(); y < own.bottom(); y++) {
            for (int x = own.left(); x < own.right(); x++) {
                float score = scoreAt(scores, area, x, y);
                if (score >= 0 && (!search.localMaxima() || isPeak(scores, area, x, y))) {
                    found++;
                    hold(((long) -Float.floatToIntBits(score) << 32)
                            | (y * (long) search.image().width() + x));
                }
            }
        }
    }

    /** Of equal neighbours, the last in reading order wins. */
    private static boolean isPeak(float[] scores, Rect area, int x, int y) {
        float score = scoreAt(scores, area, x, y);
        for (int i = 0; i < 4; i++) {
            int dx = i % 3 - 1;
            int dy = i / 3 - 1;
            if (score < scoreAt(scores, area, x + dx, y + dy) || score <= scoreAt(scores, area, x - dx, y - dy)) {
                return false;
            }
        }
        return true;
    }

    private static float scoreAt(float[] scores, Rect area, int x, int y) {
        boolean inside = x >= area.left() && x < area.right() && y >= area.top() && y < area.bottom();
        return inside ? scores[(y - area.top()) * area.width() + x - area.left()] : NO_CORNER;
    }

    private void hold(long candidate) {
        if (held == 2 * MAX_CANDIDATES) {
            keepStrongest();
        } else if (held == candidates.length) {
            candidates = Arrays.copyOf(candidates, 2 * held);
        }
        candidates[held++] = candidate;
    }

    private void keepStrongest() {
        Arrays.sort(candidates, 0, held);
        held = Math.min(held, MAX_CANDIDATES);
    }

    @Override
    public void merge(Corners other) {
        found += other.found;
        Arrays.stream(other.candidates, 0, other.held).forEach(this::hold);
    }

    private GraphValue keypoints() {
        keepStrongest();
        int width = search.image().width();
        List<Keypoint> taken = new ArrayList<>();
        BitSet crowded = new BitSet();
        int next = 0;
        int capacity = requireNonNullElse(search.capacity(), Keypoint.MAX_LISTED);
        for (; next < held && taken.size() < capacity; next++) {
            int pixel = (int) candidates[next];
            if (!crowded.get(pixel)) {
                float strength = Float.intBitsToFloat((int) -(candidates[next] >> 32));
                // By way of its digits, so that no more of them are shown than a float has.
                taken.add(
                        new Keypoint(pixel % width, pixel / width, Double.parseDouble(Float.toString(strength)), true));
                crowd(crowded, pixel % width, pixel / width);
            }
        }
        taken.sort(Comparator.comparingInt(Keypoint::y).thenComparingInt(Keypoint::x));
        return new GraphValue(
                "keypoints",
                taken.toArray(Keypoint[]::new),
                next < found && search.capacity() == null
                        ? "lists only the " + taken.size() + " strongest corners"
                        : null);
    }

    /** Marks the pixels that are nearer to this one than the least distance. */
    private void crowd(BitSet crowded, int x, int y) {
        double distance = search.minDistance();
        int width = search.image().width();
        for (int row = (int) Math.max(0, y - distance);
                row < Math.min(search.image().height(), y + distance);
                row++) {
            double room = distance * distance - (double) (row - y) * (row - y);
            if (room > 0) {
                int reach = (int) Math.ceil(Math.sqrt(room)) - 1;
                crowded.set(row * width + Math.max(0, x - reach), row * width + Math.min(width, x + reach + 1));
            }
        }
    }
}
