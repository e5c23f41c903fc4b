package dev.dryrack.analysis.study;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dryrack.kind.Outcome;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A kernel's {@code listing.txt}, read as a user would, to hold a timing against the code behind it. */
record Listing(List<Entry> entries) {
    private static final Pattern INSTRUCTION = Pattern.compile("(?m)^ *(\\d+|\\|) +\\d+ +(\\S+) +\\S+ +(.*?) ?<-(.*)$");

    /** @param paired whether it issues with the one before it */
    record Entry(boolean paired, String unit, String writes, List<String> reads) {
        static Entry of(MatchResult line) {
            return new Entry(
                    line.group(1).equals("|"),
                    line.group(2),
                    line.group(3),
                    List.of(line.group(4).strip().split("[, ]+", -1)));
        }
    }

    static Listing of(Outcome kernel) {
        byte[] text = kernel.artifacts().stream()
                .filter(artifact -> artifact.name().equals("listing.txt"))
                .findFirst()
                .orElseThrow()
                .content()
                .get();
        return new Listing(INSTRUCTION
                .matcher(new String(text, UTF_8))
                .results()
                .map(Entry::of)
                .toList());
    }

    /** The percentage of instructions that issue with the one before them. */
    double paired() {
        return percent(entries.stream().filter(Entry::paired).count());
    }

    /** The turns at issuing that an instruction needs on average. */
    double turns() {
        return 1 - paired() / 100;
    }

    /** The percentage that read what the one before them wrote. */
    double dependent() {
        return percent(IntStream.range(1, entries.size())
                .filter(at ->
                        entries.get(at).reads().contains(entries.get(at - 1).writes()))
                .count());
    }

    private double percent(long count) {
        return Math.rint(100.0 * (double) count / entries.size());
    }
}
