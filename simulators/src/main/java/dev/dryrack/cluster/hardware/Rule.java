package dev.dryrack.cluster.hardware;

import dev.dryrack.cluster.collective.Algorithms;
import dev.dryrack.cluster.collective.Operation;
import dev.dryrack.schema.Default;
import dev.dryrack.schema.Doc;
import dev.dryrack.schema.InvalidInputException;
import dev.dryrack.schema.Names;
import dev.dryrack.schema.Range;
import dev.dryrack.schema.Violation;
import dev.dryrack.units.ByteSize;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("An algorithm, and when the library takes it. It fits if all its conditions hold.")
public record Rule(
        @Doc("The algorithm's name.") String algorithm,

        @Doc("Only from this size on, counted as the spec's bytes.") @Nullable
        ByteSize minBytes,

        @Doc("Only up to this size, counted as the spec's bytes.") @Nullable
        ByteSize maxBytes,

        @Doc("Only up to this size, counted as the spec's totalBytes.") @Nullable
        ByteSize maxTotalBytes,

        @Doc("Only up to this many ranks.") @Range(min = 1) @Nullable
        Integer maxRanks,

        @Doc("Only if the number of ranks is a power of two.") @Default("false")
        boolean powerOfTwo,

        @Doc(
                "Only if the vector has fewer 4-byte elements than there are ranks, so that it cannot be divided among them.")
        @Default("false")
        boolean shortVector) {

    private static final Map<String, List<String>> ALGORITHMS = algorithmsByOperation();

    public boolean fits(Operation operation, double bytes, int ranks) {
        return (minBytes == null || bytes >= (double) minBytes.bytes())
                && (maxBytes == null || bytes <= (double) maxBytes.bytes())
                && (maxTotalBytes == null || operation.totalBytes(bytes, ranks) <= (double) maxTotalBytes.bytes())
                && (maxRanks == null || ranks <= maxRanks)
                && (!powerOfTwo || Integer.bitCount(ranks) == 1)
                && (!shortVector || bytes < (double) Float.BYTES * Integer.highestOneBit(ranks));
    }

    static void validate(String operation, List<Rule> rules) {
        String pointer = Violation.child("/algorithms", operation);
        List<String> known = ALGORITHMS.get(operation);
        if (known == null) {
            throw new InvalidInputException(pointer, Names.unknown("operation", operation, ALGORITHMS.keySet()));
        }
        for (int i = 0; i < rules.size(); i++) {
            String algorithm = rules.get(i).algorithm();
            if (!known.contains(algorithm)) {
                throw new InvalidInputException(
                        pointer + "/" + i + "/algorithm", Names.unknown(operation + " algorithm", algorithm, known));
            }
        }
    }

    private static Map<String, List<String>> algorithmsByOperation() {
        Map<String, List<String>> byOperation = new LinkedHashMap<>();
        for (Operation operation : Operation.values()) {
            List<String> names = new ArrayList<>(Algorithms.names(operation));
            if (OffloadUnit.OPERATIONS.contains(operation)) {
                names.add(OffloadUnit.ALGORITHM);
            }
            byOperation.put(operation.toString(), names);
        }
        return byOperation;
    }
}
