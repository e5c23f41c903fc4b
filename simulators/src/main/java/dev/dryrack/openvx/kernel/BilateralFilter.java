package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.schema.Default;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Range;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Tomasi and Manduchi's blur that keeps edges: a neighbour counts for less the further off and the more unlike it is. */
record BilateralFilter(
        @Default("5") int diameter,
        @Range(min = 0, max = 20) double sigmaSpace,
        @Range(min = 0, max = 20) double sigmaValues) {
    /** The kernel's cycles are for the disc of diameter 5. */
    private static final double SMALLEST_DISC = 13;

    BilateralFilter {
        KernelCall.requireOneOf("diameter", diameter, 5, 7, 9);
        if (sigmaSpace == 0 || sigmaValues == 0) {
            throw new InvalidInputException(sigmaSpace == 0 ? "/sigmaSpace" : "/sigmaValues", "expected more than 0");
        }
    }

    private record Tap(int dx, int dy, double weight) {}

    static List<Pass> passes(KernelCall call) {
        BilateralFilter filter = call.params(BilateralFilter.class);
        int radius = filter.diameter / 2;
        List<Tap> disc = new ArrayList<>();
        for (int dy = -radius; dy <= radius; dy++) {
            for (int dx = -radius; dx <= radius; dx++) {
                if (dx * dx + dy * dy <= radius * radius) {
                    disc.add(new Tap(dx, dy, gaussian(Math.hypot(dx, dy), filter.sigmaSpace)));
                }
            }
        }
        double[] likeness = new double[256];
        Arrays.setAll(likeness, difference -> gaussian(difference, filter.sigmaValues));
        Stencil stencil = (in, from, stride, out, to, count) -> {
            double[] sums = new double[count];
            double[] weights = new double[count];
            for (Tap tap : disc) {
                int neighbour = from + tap.dy * stride + tap.dx;
                for (int x = 0; x < count; x++) {
                    double weight = tap.weight * likeness[Math.abs(in[neighbour + x] - in[from + x])];
                    sums[x] += weight * in[neighbour + x];
                    weights[x] += weight;
                }
            }
            for (int x = 0; x < count; x++) {
                out[to + x] = (int) (sums[x] / weights[x] + 0.5);
            }
        };
        return ImageMapping.of(
                call.input(U8),
                InputReach.halo(radius, radius),
                disc.size() / SMALLEST_DISC,
                (in, out, region) -> stencil.apply(in[0], out[0], region));
    }

    private static double gaussian(double distance, double sigma) {
        double z = distance / sigma;
        return Math.exp(-z * z / 2);
    }
}
