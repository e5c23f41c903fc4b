package dev.dryrack.openvx.kernel;

import dev.dryrack.openvx.image.Image;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;

/**
 * Follows points from one image to another, at one level of their pyramids.
 *
 * <p>If a window has moved by a small d, the difference between old and new is about d times the gradient at each pixel.
 * Least squares gives d = inverse(G) b, where G sums the products of the gradients and b those of gradient and difference. The new
 * window is moved by d, and the step repeated. Where the window is flat or has only one edge, G has no inverse.
 */
final class FlowTracker {
    /** Scharr's weights add up to this many times the slope. */
    private static final double SCHARR_GAIN = 32;
    /** OpenVX's limits on G are for unnormalised Scharr gradients over 1024. */
    private static final double G_SCALE = SCHARR_GAIN * SCHARR_GAIN / (1 << 20);

    private static final double MIN_DETERMINANT = 1e-7;
    private static final double MIN_EIGENVALUE = 1e-4;
    /** A step that undoes the last to within this many pixels is swinging about the answer. */
    private static final double SWING = 0.01;

    /** In pixels of the pyramid's first level. */
    record TrackedPlace(double x, double y, boolean tracked) {}

    private final OpticalFlow flow;
    private final Image before;
    private final Image after;
    private final double shrink;
    private final int side;
    private final TileBuffer patch = new TileBuffer();
    /** The old window, with a frame of one pixel. */
    private final double[] framed;

    private final double[] moved;
    private final double[] across;
    private final double[] down;

    FlowTracker(OpticalFlow flow, Image before, Image after, double shrink) {
        this.flow = flow;
        this.before = before;
        this.after = after;
        this.shrink = shrink;
        side = flow.windowDimension();
        framed = new double[(side + 2) * (side + 2)];
        moved = new double[side * side];
        across = new double[side * side];
        down = new double[side * side];
    }

    TrackedPlace track(Keypoint point, TrackedPlace guess) {
        double x = guess.x() / shrink;
        double y = guess.y() / shrink;
        if (!inside(point.x() / shrink, point.y() / shrink) || !inside(x, y)) {
            return new TrackedPlace(guess.x(), guess.y(), false);
        }
        sample(before, point.x() / shrink, point.y() / shrink, side + 2, framed);
        takeGradients();
        double xx = dot(across, across);
        double xy = dot(across, down);
        double yy = dot(down, down);
        double determinant = xx * yy - xy * xy;
        double leastEigenvalue = (xx + yy - Math.hypot(xx - yy, 2 * xy)) / (2 * side * side);
        if (determinant * G_SCALE * G_SCALE < MIN_DETERMINANT || leastEigenvalue * G_SCALE < MIN_EIGENVALUE) {
            return new TrackedPlace(guess.x(), guess.y(), false);
        }

        int iterations = flow.termination() == OpticalFlow.Termination.EPSILON
                ? OpticalFlow.MAX_ITERATIONS
                : flow.numIterations();
        double lastX = Double.POSITIVE_INFINITY;
        double lastY = Double.POSITIVE_INFINITY;
        for (int iteration = 0; iteration < iterations && inside(x, y); iteration++) {
            takeDifferences(x, y);
            double bx = dot(moved, across);
            double by = dot(moved, down);
            double dx = (yy * bx - xy * by) / determinant;
            double dy = (xx * by - xy * bx) / determinant;
            boolean settled =
                    flow.termination() != OpticalFlow.Termination.ITERATIONS && dx * dx + dy * dy <= flow.epsilon();
            boolean swings = !settled && Math.abs(dx + lastX) < SWING && Math.abs(dy + lastY) < SWING;
            x += swings ? dx / 2 : dx;
            y += swings ? dy / 2 : dy;
            if (settled || swings) {
                break;
            }
            lastX = dx;
            lastY = dy;
        }
        return new TrackedPlace(x * shrink, y * shrink, inside(x, y));
    }

    /** At the first level, whether the nearest pixel is in the image. A smaller level's last pixel stands for a little more. */
    private boolean inside(double x, double y) {
        double margin = 0.5 / shrink;
        return x >= -0.5
                && y >= -0.5
                && x < after.type().width() - margin
                && y < after.type().height() - margin;
    }

    private void takeGradients() {
        int stride = side + 2;
        for (int i = 0; i < across.length; i++) {
            int at = centre(i);
            across[i] = scharr(at, 1, stride);
            down[i] = scharr(at, stride, 1);
        }
    }

    private double scharr(int at, int along, int aside) {
        double sides = framed[at + along - aside]
                - framed[at - along - aside]
                + framed[at + along + aside]
                - framed[at - along + aside];
        return (3 * sides + 10 * (framed[at + along] - framed[at - along])) / SCHARR_GAIN;
    }

    /** Leaves in {@link #moved} the old window less the new one at this place. */
    private void takeDifferences(double x, double y) {
        sample(after, x, y, side, moved);
        for (int i = 0; i < moved.length; i++) {
            moved[i] = framed[centre(i)] - moved[i];
        }
    }

    /** Where a pixel of the window lies in {@link #framed}. */
    private int centre(int pixel) {
        return pixel + 2 * (pixel / side) + side + 3;
    }

    /** Bilinear samples of a square about a position. */
    private void sample(Image image, double x, double y, int size, double[] samples) {
        int left = (int) Math.floor(x) - size / 2;
        int top = (int) Math.floor(y) - size / 2;
        image.fetch(new Rect(left, top, left + size + 1, top + size + 1), patch);
        double right = x - Math.floor(x);
        double below = y - Math.floor(y);
        int[] pixels = patch.samples();
        for (int row = 0, to = 0; row < size; row++) {
            for (int at = row * (size + 1), end = at + size; at < end; at++) {
                double upper = pixels[at] + right * (pixels[at + 1] - pixels[at]);
                double lower = pixels[at + size + 1] + right * (pixels[at + size + 2] - pixels[at + size + 1]);
                samples[to++] = upper + below * (lower - upper);
            }
        }
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
