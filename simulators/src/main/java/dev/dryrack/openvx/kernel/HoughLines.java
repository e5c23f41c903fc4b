package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;

/**
 * The progressive probabilistic Hough transform of Matas, Galambos and Kittler (2000).
 *
 * <p>Edge pixels vote one at a time, in random order, for the lines through them. As soon as a line has enough votes it is
 * followed through the image, and its pixels leave the poll. Each vote depends on those before it, so the clusters only
 * gather the edge pixels, and one of them holds the poll. The order has a fixed seed, so every plan gives the same lines.
 */
final class HoughLines implements ImageReduction.PartialResult<HoughLines> {
    private static final int MAX_BINS = 1 << 22;
    private static final int MAX_LINES = 1 << 15;
    /** The kernel's cycles are for this many angles. */
    private static final double USUAL_ANGLES = 180;

    private static final double GATHERING_WEIGHT = 0.05;

    private static final int[] ASIDE = {0, -1, 1};
    /** How far a walk moves towards a pixel beside it: enough to follow a line, too little to turn a corner. */
    private static final double DRIFT = 0.25;

    record HoughParams(
            @Default("1") @Range(min = 0.01, max = ImageType.MAX_SIDE)
            double rho,

            @Default("0.017453292519943295") @Range(min = 1e-4, max = 4)
            double theta,

            @Range(min = 1) int threshold,
            @Range(min = 0) int lineLength,
            @Range(min = 0) int lineGap,
            @Default("0") @Range(min = -4, max = 4) double thetaMin,

            @Default("3.141592653589793") @Range(min = -4, max = 4)
            double thetaMax) {
        HoughParams {
            if (thetaMin > thetaMax) {
                throw new InvalidInputException("/thetaMin", "expected at most thetaMax, which is " + thetaMax);
            }
        }

        /** From thetaMin to thetaMax, but no line twice: half a turn on, it is the same. */
        int angles() {
            return (int) Math.max(
                    1, Math.min(Math.rint(Math.PI / theta), Math.floor((thetaMax - thetaMin) / theta + 1e-6) + 1));
        }

        /** The distances from the origin to each side of it. */
        int distances(ImageType image) {
            return (int) (Math.hypot(image.width(), image.height()) / rho) + 1;
        }
    }

    record LineSegment(int startX, int startY, int endX, int endY) {}

    private final HoughParams params;
    private final ImageType image;
    private final BitSet edges = new BitSet();

    private HoughLines(HoughParams params, ImageType image) {
        this.params = params;
        this.image = image;
    }

    static List<Pass> passes(KernelCall call) {
        HoughParams params = call.params(HoughParams.class);
        ImageType image = call.input(U8);
        long bins = params.angles() * (2L * params.distances(image) + 1);
        if (bins > MAX_BINS) {
            throw new InvalidInputException(
                    "/params",
                    "rho and theta give " + bins + " lines to vote for, and there may be " + MAX_BINS
                            + "; raise either");
        }
        return List.of(new ImageReduction<>(
                InputReach.POINT,
                GATHERING_WEIGHT,
                (1 - GATHERING_WEIGHT) * params.angles() / USUAL_ANGLES,
                pixels -> (pixels + 7) / 8,
                () -> new HoughLines(params, image),
                (tally, checkpoint) -> tally.new Poll().hold(checkpoint)));
    }

    @Override
    public void add(TileBuffer in, Rect region) {
        for (int y = region.top(); y < region.bottom(); y++) {
            for (int x = region.left(); x < region.right(); x++) {
                if (in.samples()[in.at(x, y)] != 0) {
                    edges.set(y * image.width() + x);
                }
            }
        }
    }

    @Override
    public void merge(HoughLines other) {
        edges.or(other.edges);
    }

    private final class Poll {
        private final int width = image.width();
        private final int origin = params.distances(image);
        private final int[][] votes = new int[params.angles()][2 * origin + 1];
        private final double[] cosines = new double[votes.length];
        private final double[] sines = new double[votes.length];
        private final BitSet voted = new BitSet();

        Poll() {
            Arrays.setAll(cosines, angle -> Math.cos(params.thetaMin() + angle * params.theta()) / params.rho());
            Arrays.setAll(sines, angle -> Math.sin(params.thetaMin() + angle * params.theta()) / params.rho());
        }

        GraphValue hold(Runnable checkpoint) {
            int[] waiting = edges.stream().toArray();
            Random random = new Random(1);
            List<LineSegment> lines = new ArrayList<>();
            for (int left = waiting.length; left > 0 && lines.size() < MAX_LINES; left--) {
                checkpoint.run();
                int drawn = random.nextInt(left);
                int pixel = waiting[drawn];
                waiting[drawn] = waiting[left - 1];
                if (edges.get(pixel)) {
                    voted.set(pixel);
                    int angle = vote(pixel, 1);
                    if (votes[angle][distance(pixel, angle)] >= params.threshold()) {
                        follow(pixel, angle, lines);
                    }
                }
            }
            return new GraphValue(
                    "lines", lines, lines.size() == MAX_LINES ? "lists only the first " + MAX_LINES + " lines" : null);
        }

        /** Gives the angle of the line through the pixel that now has most votes. */
        private int vote(int pixel, int change) {
            int best = 0;
            int most = Integer.MIN_VALUE;
            for (int angle = 0; angle < votes.length; angle++) {
                int count = votes[angle][distance(pixel, angle)] += change;
                if (count > most) {
                    most = count;
                    best = angle;
                }
            }
            return best;
        }

        private int distance(int pixel, int angle) {
            int y = pixel / width;
            return origin + (int) Math.rint((pixel - y * width) * cosines[angle] + y * sines[angle]);
        }

        /** Takes the pixels of the segment through this one out of the image, and if it is long enough, out of the poll. */
        private void follow(int pixel, int angle, List<LineSegment> lines) {
            double longer = Math.max(Math.abs(sines[angle]), Math.abs(cosines[angle]));
            double dx = sines[angle] / longer;
            double dy = -cosines[angle] / longer;
            Deque<Integer> segment = new ArrayDeque<>(List.of(pixel));
            walk(pixel, -dx, -dy, segment::addFirst);
            walk(pixel, dx, dy, segment::addLast);
            int start = segment.getFirst();
            int end = segment.getLast();
            LineSegment line = new LineSegment(start % width, start / width, end % width, end / width);
            boolean kept = Math.hypot(line.endX - line.startX, line.endY - line.startY) >= params.lineLength();
            for (int member : segment) {
                edges.clear(member);
                if (kept && voted.get(member)) {
                    vote(member, -1);
                }
            }
            if (kept) {
                lines.add(line);
            }
        }

        /**
         * Visits the edge pixels along a line until a gap is too long. A line's angle is known only to within theta, so the
         * walk takes a pixel to either side where there is none ahead, and leans towards it.
         */
        private void walk(int from, double dx, double dy, IntConsumer visitor) {
            int row = from / width;
            double x = from % width;
            double y = row;
            int asideX = Math.abs(dx) < Math.abs(dy) ? 1 : 0;
            int asideY = 1 - asideX;
            for (int gap = 0; gap <= params.lineGap() && x > -1 && y > -1 && x < width && y < image.height(); ) {
                x += dx;
                y += dy;
                gap++;
                for (int aside : ASIDE) {
                    int column = (int) Math.round(x) + aside * asideX;
                    int line = (int) Math.round(y) + aside * asideY;
                    if (column >= 0 && column < width && line >= 0 && edges.get(line * width + column)) {
                        visitor.accept(line * width + column);
                        x += aside * asideX * DRIFT;
                        y += aside * asideY * DRIFT;
                        gap = 0;
                        break;
                    }
                }
            }
        }
    }
}
