package dev.dryrack.analysis.check;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/**
 * One job's verdict, before any cause is sought.
 *
 * @param blamed the readings outside the band that decided it
 * @param confirmed the GPUs and pairs that are too slow, beyond chance
 */
record Ruling(Verdict verdict, List<Reading> blamed, List<SlowDevice> confirmed, List<String> sentences) {

    static Ruling of(List<Reading> readings, List<SlowDevice> confirmed) {
        List<Judgement> judgements = Judgement.ofEachModel(readings);
        Verdict verdict = Verdict.ofAll(judgements.stream().map(Judgement::verdict));
        List<String> sentences = new ArrayList<>(judgements.stream()
                .sorted(comparing(Judgement::verdict))
                .map(Judgement::explanation)
                .toList());
        if (verdict != Verdict.SLOWER && !confirmed.isEmpty()) {
            sentences.add(
                    0,
                    "Outside the band in more than one copy: "
                            + confirmed.stream().map(SlowDevice::name).collect(joining("; ")) + ".");
            return new Ruling(
                    Verdict.SLOWER,
                    confirmed.stream()
                            .flatMap(suspect -> suspect.outOfBand().stream())
                            .toList(),
                    confirmed,
                    sentences);
        }
        List<Reading> blamed = judgements.stream()
                .filter(judgement -> judgement.verdict() == verdict && verdict != Verdict.AS_EXPECTED)
                .flatMap(judgement -> Judgement.standing(judgement.deciding(), verdict).stream())
                .toList();
        return new Ruling(verdict, blamed, confirmed, sentences);
    }
}
