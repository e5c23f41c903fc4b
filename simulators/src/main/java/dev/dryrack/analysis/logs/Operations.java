package dev.dryrack.analysis.logs;

import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.schema.Names;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The names that tools have for the operations of {@code mpi-collective}. */
final class Operations {
    static final String PINGPONG = "pingpong";
    static final String STREAM = "stream";
    static final String BISTREAM = "bistream";
    static final String MULTISTREAM = "multistream";
    static final String BARRIER = "barrier";

    private static final List<String> NAMES =
            Arrays.stream(Operation.values()).map(Names::of).toList();
    private static final Map<String, String> BY_LETTERS = new HashMap<>(Map.of(
            "broadcast",
            "bcast",
            "alltoallpersonalizedexchange",
            "alltoall",
            "reducescatterblock",
            "reduce-scatter",
            "latency",
            PINGPONG,
            "bandwidth",
            STREAM,
            "bidirectionalbandwidth",
            BISTREAM,
            "multiplebandwidthmessagerate",
            MULTISTREAM));

    static {
        NAMES.forEach(name -> BY_LETTERS.put(letters(name), name));
    }

    private Operations() {}

    static List<String> names() {
        return NAMES;
    }

    /** Whatever its case and punctuation: {@code all_reduce} is {@code allreduce}. */
    static Optional<String> named(String name) {
        return Optional.ofNullable(BY_LETTERS.get(letters(name)));
    }

    static boolean isPair(String operation) {
        return of(operation).isBetweenTwoRanks();
    }

    /** @param name one of {@link #names} */
    static Operation of(String name) {
        return Operation.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
    }
}
