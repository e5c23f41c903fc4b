package dev.dryrack.openvx.kernel;

import static dev.dryrack.openvx.image.ImageFormat.S16;
import static dev.dryrack.openvx.image.ImageFormat.U8;

import dev.dryrack.openvx.image.ImageType;
import dev.dryrack.openvx.image.Rect;
import dev.dryrack.openvx.image.TileBuffer;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Named;
import java.util.Arrays;
import java.util.List;

/** Scores a template at every place in an image. The kernel's cycles are for one pixel of the template at one place. */
record TemplateMatch(@Default("l2") Measure matchingMethod) {
    enum Measure {
        @Named("l2")
        L2,
        @Named("l1")
        L1,
        HAMMING,
        CCORR,
        @Named("ccorr_norm")
        CCORR_NORM
    }

    /** Adds what one pixel of the template scores against a run of the image's. */
    private interface Term {
        void add(int[] run, int templatePixel, int[] sums);
    }

    static List<Pass> passes(KernelCall call) {
        Measure measure = call.params(TemplateMatch.class).matchingMethod();
        List<ImageType> inputs = call.inputs(2, U8);
        Rect image = inputs.get(0).bounds();
        Rect template = inputs.get(1).bounds();
        if (!template.clip(image).equals(template)) {
            throw new InvalidInputException(
                    "/inputs/1",
                    "the template is " + inputs.get(1) + ", which is larger than the image, " + inputs.get(0));
        }
        return ImageMapping.of(
                new ImageType(S16, image.width() - template.width() + 1, image.height() - template.height() + 1),
                (input, region) -> input == 1
                        ? template
                        : new Rect(
                                region.left(),
                                region.top(),
                                region.right() + template.width() - 1,
                                region.bottom() + template.height() - 1),
                template.pixels() * (measure == Measure.CCORR_NORM ? 2.0 : 1),
                (in, out, region) -> score(measure, in, template, out[0], region));
    }

    private static void score(Measure measure, TileBuffer[] in, Rect template, TileBuffer out, Rect region) {
        Term term = switch (measure) {
            case L2 -> TemplateMatch::squaredDifference;
            case L1 -> TemplateMatch::difference;
            case HAMMING -> TemplateMatch::exclusiveOr;
            case CCORR, CCORR_NORM -> TemplateMatch::product;
        };
        boolean normed = measure == Measure.CCORR_NORM;
        double energy =
                normed ? (double) sums(TemplateMatch::product, in[1], in[1], template, new Rect(0, 0, 1, 1))[0] : 0;
        for (int y = region.top(); y < region.bottom(); y++) {
            Rect row = new Rect(region.left(), y, region.right(), y + 1);
            long[] sums = sums(term, in[0], in[1], template, row);
            long[] energies = normed
                    ? sums((run, unused, squares) -> squaredDifference(run, 0, squares), in[0], in[1], template, row)
                    : sums;
            for (int x = 0; x < sums.length; x++) {
                // Black against anything is 0 / 0, which is cast to 0.
                long score = normed
                        ? (long) (32768.0 * (double) sums[x] / Math.sqrt(energy * (double) energies[x]))
                        : sums[x] / template.pixels();
                out.samples()[out.start(row) + x] = S16.saturate(score);
            }
        }
    }

    /** For each place in a row. One row of the template cannot overflow an int. */
    private static long[] sums(Term term, TileBuffer image, TileBuffer pattern, Rect template, Rect row) {
        long[] totals = new long[row.width()];
        int[] run = new int[totals.length];
        int[] sums = new int[totals.length];
        for (int j = 0; j < template.height(); j++) {
            Arrays.fill(sums, 0);
            for (int i = 0; i < template.width(); i++) {
                System.arraycopy(image.samples(), image.at(row.left() + i, row.top() + j), run, 0, run.length);
                term.add(run, pattern.samples()[pattern.at(i, j)], sums);
            }
            for (int x = 0; x < totals.length; x++) {
                totals[x] += sums[x];
            }
        }
        return totals;
    }

    private static void squaredDifference(int[] run, int t, int[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += (run[i] - t) * (run[i] - t);
        }
    }

    private static void difference(int[] run, int t, int[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += Math.abs(run[i] - t);
        }
    }

    private static void exclusiveOr(int[] run, int t, int[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += run[i] ^ t;
        }
    }

    private static void product(int[] run, int t, int[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += run[i] * t;
        }
    }
}
