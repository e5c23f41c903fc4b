package dev.dryrack.analysis.check;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.dryrack.analysis.evidence.Evidence;
import dev.dryrack.analysis.evidence.Sign;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One job's verdict, before any cause is sought.
 *
 * @param blamed the readings outside the band that decided it
 * @param deciding the readings that had a vote
 * @param confirmed the GPUs and pairs that are too slow, beyond chance
 */
record JobVerdict(
        Verdict verdict,
        List<Reading> blamed,
        List<Reading> deciding,
        List<SlowDevice> confirmed,
        List<String> sentences) {

    /** Copies by a kernel get about three quarters of what a copy engine gets. */
    private static final double KERNEL_COPY_LOSS = 1.6;

    /** A verdict that the way of running the test could explain is a question, and no verdict. */
    JobVerdict given(Evidence evidence) {
        boolean pairAssumed = evidence.shows(Sign.PLACEMENT_ASSUMED);
        if (pairAssumed && verdict == Verdict.FASTER) {
            return with(
                    Verdict.NOT_MODELLED,
                    "Its log does not say where its two ranks were. If they shared a node, give nodes 1; if not, give nodes 2.");
        }
        if (pairAssumed && verdict == Verdict.SLOWER) {
            return with(verdict, "Its two ranks are taken to be on two nodes.");
        }
        if (evidence.shows(Sign.KERNEL_COPIES)
                && verdict == Verdict.SLOWER
                && confirmed.isEmpty()
                && Reading.medianSlowdown(deciding) < KERNEL_COPY_LOSS) {
            return with(
                    Verdict.NOT_MODELLED,
                    "It seems to have run with --sm_copy ("
                            + evidence.quote(Sign.KERNEL_COPIES).orElseThrow()
                            + "), which is that much slower and is not modelled. Run it without.");
        }
        return this;
    }

    private JobVerdict with(Verdict other, String sentence) {
        return new JobVerdict(
                other,
                other == verdict ? blamed : List.of(),
                deciding,
                confirmed,
                Stream.concat(sentences.stream(), Stream.of(sentence)).toList());
    }

    @Nullable
    Double slowdown() {
        return deciding.isEmpty() ? null : Reading.medianSlowdown(deciding);
    }

    static JobVerdict of(List<Reading> readings, List<SlowDevice> confirmed) {
        List<CurveVerdict> curves = CurveVerdict.ofEachModel(readings);
        Verdict verdict = Verdict.ofAll(curves.stream().map(CurveVerdict::verdict));
        List<String> sentences = new ArrayList<>(curves.stream()
                .sorted(comparing(CurveVerdict::verdict))
                .map(CurveVerdict::explanation)
                .toList());
        if (verdict != Verdict.SLOWER && !confirmed.isEmpty()) {
            sentences.add(
                    0,
                    "Outside the band in more than one copy: "
                            + confirmed.stream().map(SlowDevice::name).collect(joining("; ")) + ".");
            List<Reading> slow = confirmed.stream()
                    .flatMap(suspect -> suspect.outOfBand().stream())
                    .toList();
            return new JobVerdict(Verdict.SLOWER, slow, slow, confirmed, sentences);
        }
        List<Reading> deciding = curves.stream()
                .filter(curve -> curve.verdict() == verdict)
                .flatMap(curve -> curve.deciding().stream())
                .toList();
        List<Reading> blamed = verdict == Verdict.AS_EXPECTED ? List.of() : CurveVerdict.standing(deciding, verdict);
        return new JobVerdict(verdict, blamed, deciding, confirmed, sentences);
    }
}
