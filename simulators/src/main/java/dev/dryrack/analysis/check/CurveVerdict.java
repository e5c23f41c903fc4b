package dev.dryrack.analysis.check;

import static java.util.stream.Collectors.groupingBy;

import dev.dryrack.analysis.accuracy.Regime;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What the readings of one curve say together. The largest messages decide, by a majority, so that neither an outlier
 * nor the way that the test was launched does.
 *
 * @param deciding the readings that had a vote
 */
record CurveVerdict(Verdict verdict, List<Reading> deciding) {
    /** The fewest readings among which one outlier is outvoted. */
    private static final int QUORUM = 3;

    /** Runs with no reference figures have no classes of size, so those within this factor of the largest decide. */
    private static final int UNCHECKED_SPAN = 16;

    /** A size this many times smaller than the largest says little about it. */
    private static final int SPAN = 64;

    /** Inside a band wider than this factor, a machine could be badly broken and still pass. */
    private static final double WIDEST_BAND = 3;

    /** One curve for each model that the readings use. Those with no known error count only if there are no others. */
    static List<CurveVerdict> ofEachModel(List<Reading> readings) {
        boolean anyChecked = readings.stream().anyMatch(CurveVerdict::isChecked);
        return readings.stream()
                .filter(reading -> isChecked(reading) || !anyChecked)
                .collect(groupingBy(reading -> reading.regime().model(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(CurveVerdict::of)
                .toList();
    }

    private static boolean isChecked(Reading reading) {
        return reading.regime() != Regime.UNCHECKED;
    }

    private static CurveVerdict of(List<Reading> curve) {
        List<Reading> largestFirst = curve.stream()
                .sorted(Comparator.comparingLong(Reading::bytes).reversed())
                .toList();
        Reading largest = largestFirst.get(0);
        long inLargest = curve.stream()
                .filter(reading -> isChecked(reading)
                        ? reading.regime() == largest.regime()
                        : reading.bytes() >= largest.bytes() / UNCHECKED_SPAN)
                .count();
        List<Reading> near = largestFirst.stream()
                .filter(reading -> reading.regime() == largest.regime() || reading.bytes() >= largest.bytes() / SPAN)
                .toList();
        List<Reading> deciding =
                near.stream().limit(Math.max(QUORUM, inLargest)).toList();
        Verdict verdict = majority(deciding);
        // The model is of a usual healthy machine, which tuning can beat. Only a wide gap shows that it is another
        // machine.
        if (verdict == Verdict.FASTER
                && largest.source() == Reading.BandSource.MODEL_ERROR
                && Reading.medianSlowdown(deciding) * Math.pow(largest.band(), 2) > 1) {
            verdict = Verdict.AS_EXPECTED;
        }
        List<Reading> largestSizes = ofLargestSizes(near);
        if (verdict != Verdict.SLOWER && standing(largestSizes, Verdict.SLOWER).size() == largestSizes.size()) {
            return new CurveVerdict(Verdict.SLOWER, largestSizes);
        }
        // A calibration has seen this machine's own software, so there the smaller messages can show a fault too.
        if (verdict == Verdict.AS_EXPECTED && curve.stream().allMatch(Reading::calibrated)) {
            List<Reading> smaller = largestFirst.subList(deciding.size(), curve.size());
            if (smaller.size() >= QUORUM && majority(smaller) == Verdict.SLOWER) {
                return new CurveVerdict(Verdict.SLOWER, smaller);
            }
        }
        boolean tooWide = verdict == Verdict.AS_EXPECTED
                && largest.band() > WIDEST_BAND
                && largest.source() != Reading.BandSource.TOLERANCE;
        return new CurveVerdict(tooWide ? Verdict.NOT_MODELLED : verdict, deciding);
    }

    private static List<Reading> ofLargestSizes(List<Reading> largestFirst) {
        long least = largestFirst.stream()
                .mapToLong(Reading::bytes)
                .distinct()
                .limit(QUORUM)
                .min()
                .orElseThrow();
        return largestFirst.stream().filter(reading -> reading.bytes() >= least).toList();
    }

    /** Readings that mostly miss the band, some on each side, are no pass either. */
    private static Verdict majority(List<Reading> readings) {
        if (2 * standing(readings, Verdict.AS_EXPECTED).size() >= readings.size()) {
            return Verdict.AS_EXPECTED;
        }
        return 2 * standing(readings, Verdict.FASTER).size() > readings.size() ? Verdict.FASTER : Verdict.SLOWER;
    }

    static List<Reading> standing(List<Reading> readings, Verdict side) {
        return readings.stream().filter(reading -> reading.standing() == side).toList();
    }

    String explanation() {
        Reading first = deciding.get(0);
        Verdict side = verdict == Verdict.NOT_MODELLED ? Verdict.AS_EXPECTED : verdict;
        String title = first.regime().title();
        String text = "%s%s: %s than the model in the median, with %d of %s %s the band of %s."
                .formatted(
                        title.substring(0, 1).toUpperCase(Locale.ROOT),
                        title.substring(1),
                        Words.pace(Reading.medianSlowdown(deciding)),
                        standing(deciding, side).size(),
                        Words.count(deciding.size(), "point"),
                        side == Verdict.AS_EXPECTED ? "inside" : "outside",
                        Words.band(first.band()));
        if (deciding.size() == 1) {
            text += " That rests on a single point: measure more sizes.";
        }
        if (verdict == Verdict.NOT_MODELLED) {
            return text
                    + " A band that wide settles nothing. Larger sizes, a ping-pong, or a calibration on healthy runs of this size would.";
        }
        if (first.source() == Reading.BandSource.TOLERANCE) {
            return text + " The band is the tolerance that was given.";
        }
        if (verdict == Verdict.AS_EXPECTED && majority(deciding) == Verdict.FASTER) {
            text += " Tuning can gain that much on the model.";
        }
        if (first.calibrated()) {
            return text + " The band is that of this machine's calibration.";
        }
        if (!isChecked(first)) {
            return text + " That band is assumed.";
        }
        return first.band() < 2 || verdict != Verdict.AS_EXPECTED
                ? text
                : text + " A band that wide hides many faults: a calibration on healthy runs narrows it.";
    }
}
