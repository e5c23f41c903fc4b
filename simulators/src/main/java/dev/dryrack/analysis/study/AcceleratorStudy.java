package dev.dryrack.analysis.study;

import dev.dryrack.analysis.report.Chart;
import dev.dryrack.analysis.study.Lab.Setup;
import dev.dryrack.opencl.OpenCl;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** After Tarakji et al.: five aspects of Kepler, GCN and Knights Corner, each held against the listing, and a case study. */
final class AcceleratorStudy {
    private static final String KEPLER = "tesla-k40";
    private static final String GCN = "radeon-r9-290x";
    private static final String PHI = "xeon-phi-5110p";
    private static final String THROUGHPUT = "throughput";
    private static final String AXIS = "throughput (Gop/s)";

    private final Setup arithmetic;

    AcceleratorStudy(Lab lab) {
        arithmetic = lab.setup(new OpenCl(), KEPLER).with("benchmark", "arithmetic");
    }

    List<Claim> claims() {
        return List.of(chains(), vectors(), multipleIssue(), workGroups(), scheduling(), caseStudy());
    }

    /** The throughput of one kernel over another's, on a device. */
    private static double ratio(String device, Setup one, Setup other) {
        return one.on(device).metric(THROUGHPUT) / other.on(device).metric(THROUGHPUT);
    }

    private static boolean same(double ratio) {
        return Math.abs(ratio - 1) < 0.06;
    }

    private static Listing listing(String device, Setup kernel) {
        return Listing.of(kernel.on(device).outcome());
    }

    private static List<Chart.Series> onAll(Setup kernel, String field, List<Integer> values) {
        return Stream.of(KEPLER, GCN, PHI)
                .map(device -> kernel.on(device).line(device, field, values, THROUGHPUT))
                .toList();
    }

    private Claim chains() {
        Setup one = arithmetic.with("chains", 1);
        Setup two = arithmetic.with("chains", 2);
        return Claim.that(
                        "Instruction-level parallelism: Kepler needs a second independent chain, and GCN and the Phi do not",
                        ratio(KEPLER, two, one) > 1.1
                                && same(ratio(GCN, two, one))
                                && same(ratio(PHI, two, one))
                                && same(ratio(KEPLER, two, one)
                                        * listing(KEPLER, two).turns()
                                        / listing(KEPLER, one).turns()),
                        "A second chain gives %s times the rate on Kepler, %s on GCN and %s on the Phi. In Kepler's listing, the instructions that issue with the one before go from %s to %s%%, which accounts for its gain",
                        ratio(KEPLER, two, one),
                        ratio(GCN, two, one),
                        ratio(PHI, two, one),
                        listing(KEPLER, one).paired(),
                        listing(KEPLER, two).paired())
                .published(
                        "None in the abstract. Public clpeak logs show a gain of about a quarter on Kepler",
                        Claim.near(ratio(KEPLER, two, one), 1.25))
                .noting(
                        "The abstract names the aspects and gives no results, so the claims are what these architectures are known for."
                                + " The listings come from Dryrack's model of each compiler, and not from the vendors'. The devices were described"
                                + " with the clpeak logs in view.")
                .showing(
                        "Multiply-adds of floats",
                        Lab.counting("independent chains"),
                        AXIS,
                        onAll(arithmetic, "chains", List.of(1, 2, 4)));
    }

    private Claim vectors() {
        Setup scalar = arithmetic.with("type", "double").with("vectorWidth", 1);
        Setup wide = scalar.with("vectorWidth", 16);
        int spilled = wide.on(PHI).outcome().details().path("spilledBytes").asInt();
        return Claim.that(
                        "Vector types add nothing, since work-items already fill the lanes, and wide ones overflow the Phi's registers",
                        same(ratio(KEPLER, wide, scalar))
                                && same(ratio(GCN, wide, scalar))
                                && ratio(PHI, wide, scalar) < 0.6
                                && spilled > 0,
                        "double16 gives %s times the rate of double on Kepler, %s on GCN and %s on the Phi, whose listing spills %s bytes a work-item",
                        ratio(KEPLER, wide, scalar),
                        ratio(GCN, wide, scalar),
                        ratio(PHI, wide, scalar),
                        spilled)
                .published(
                        "None in the abstract. In public clpeak logs the Phi falls to about a third",
                        Claim.near(ratio(PHI, wide, scalar), 1.0 / 3))
                .showing(
                        "Multiply-adds of doubles",
                        Lab.counting("vector width"),
                        AXIS,
                        onAll(scalar, "vectorWidth", List.of(1, 4, 8, 16)));
    }

    private Claim multipleIssue() {
        Setup floats = arithmetic.with("benchmark", "mixed-issue").with("secondType", "float");
        Setup mixed = floats.with("secondType", "double");
        Setup doubles = arithmetic.with("type", "double").with("vectorWidth", 1);
        // If the two streams took turns, their rate would be the harmonic mean of their own.
        ToDoubleFunction<String> overlap = device -> (ratio(device, mixed, floats) + ratio(device, mixed, doubles)) / 2;
        return Claim.that(
                "Multiple issue: only Kepler runs floats and doubles side by side",
                overlap.applyAsDouble(KEPLER) > 1.2
                        && same(overlap.applyAsDouble(GCN))
                        && same(overlap.applyAsDouble(PHI))
                        && listing(KEPLER, floats).paired() > 0
                        && listing(GCN, floats).paired() == 0,
                "Mixed, they run %s times as fast as in turn on Kepler, %s on GCN and %s on the Phi. With two streams of floats, %s, %s and %s%% of the listings' instructions issue with the one before",
                overlap.applyAsDouble(KEPLER),
                overlap.applyAsDouble(GCN),
                overlap.applyAsDouble(PHI),
                listing(KEPLER, floats).paired(),
                listing(GCN, floats).paired(),
                listing(PHI, floats).paired());
    }

    private Claim workGroups() {
        Setup small = arithmetic.with("workGroupSize", 32);
        Setup odd = arithmetic.with("workGroupSize", 31);
        Setup large = arithmetic.with("workGroupSize", 256);
        return Claim.that(
                        "Work-group size: small groups leave Kepler short of warps, GCN wastes the rest of a wavefront, and the Phi runs left-over work-items singly",
                        ratio(KEPLER, small, large) < 0.6
                                && same(2 * ratio(GCN, small, large))
                                && ratio(PHI, odd, small) < 0.3
                                && listing(KEPLER, small).equals(listing(KEPLER, large))
                                && listing(GCN, small).equals(listing(GCN, large)),
                        "Groups of 32 give %s of the rate of 256 on Kepler and %s on GCN, from the same listings. On the Phi, 31 gives %s of the rate of 32",
                        ratio(KEPLER, small, large),
                        ratio(GCN, small, large),
                        ratio(PHI, odd, small))
                .showing(
                        "Multiply-adds of floats",
                        Lab.counting("work-group size"),
                        AXIS,
                        onAll(arithmetic, "workGroupSize", List.of(16, 31, 32, 64, 96, 256)));
    }

    private Claim scheduling() {
        Setup interleaved = arithmetic
                .with("benchmark", "scheduling")
                .with("chains", 4)
                .with("residentGroups", 2)
                .with("runLength", 1);
        Setup inRuns = interleaved.with("runLength", 16);
        return Claim.that(
                        "Instruction scheduling: with few waves, runs of dependent instructions slow Kepler and the Phi, and not GCN",
                        ratio(KEPLER, inRuns, interleaved) < 0.7
                                && same(ratio(GCN, inRuns, interleaved))
                                && ratio(PHI, inRuns, interleaved) < 0.7
                                && listing(KEPLER, inRuns).dependent()
                                        > listing(KEPLER, interleaved).dependent() + 50,
                        "Runs of 16 give %s of the interleaved rate on Kepler, %s on GCN and %s on the Phi. In Kepler's listing, the instructions that wait for the one before go from %s to %s%%",
                        ratio(KEPLER, inRuns, interleaved),
                        ratio(GCN, inRuns, interleaved),
                        ratio(PHI, inRuns, interleaved),
                        listing(KEPLER, interleaved).dependent(),
                        listing(KEPLER, inRuns).dependent())
                .showing(
                        "Four chains, two work-groups resident",
                        Lab.counting("dependent instructions in a row"),
                        AXIS,
                        onAll(interleaved, "runLength", List.of(1, 2, 4, 16)));
    }

    private Claim caseStudy() {
        Setup one =
                arithmetic.with("benchmark", "case-study").with("tiled", true).with("chains", 1);
        Setup two = one.with("chains", 2);
        Setup four = one.with("chains", 4);
        return Claim.that(
                        "The lessons carry over to a real kernel, and no one version is best on all three",
                        ratio(KEPLER, four, two) > 1.05
                                && ratio(KEPLER, four, one) > 1.3
                                && same(ratio(GCN, four, one))
                                && ratio(PHI, four, two) < 0.95,
                        "In N-body, four bodies a work-item give %s times the rate of one on Kepler, and %s on GCN. The Phi is best at two, and four give %s of that",
                        ratio(KEPLER, four, one),
                        ratio(GCN, four, one),
                        ratio(PHI, four, two))
                .noting("The abstract does not name its application. N-body is our choice.")
                .showing(
                        "N-body, tiled in local memory",
                        Lab.counting("bodies a work-item"),
                        AXIS,
                        onAll(one, "chains", List.of(1, 2, 4)));
    }
}
