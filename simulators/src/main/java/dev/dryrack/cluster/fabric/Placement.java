package dev.dryrack.cluster.fabric;

import static java.util.Objects.requireNonNullElse;

import dev.dryrack.schema.InvalidInputException;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which of a machine's nodes a job gets, and in which order.
 *
 * @param pool how many nodes there are to choose from; null for the job's own
 */
public record Placement(Policy policy, int seed, @Nullable Integer pool) {
    public static final Placement PACKED = new Placement(Policy.PACKED, 1, null);

    // What the specs say of their three fields.
    public static final String POLICY_DOC =
            "packed gives the job the first nodes in order, and random any of the pool in any order.";
    public static final String SEED_DOC = "The same seed gives the same random placement; 1 if left out.";
    public static final String POOL_DOC = "How many nodes there are to choose from; the job's own if left out.";

    public enum Policy {
        PACKED,
        RANDOM
    }

    public static Placement of(Policy policy, @Nullable Integer seed, @Nullable Integer pool) {
        return new Placement(policy, requireNonNullElse(seed, 1), pool);
    }

    /** A warning, if a seed or a pool was given in vain. */
    public Optional<String> idleFields() {
        return policy == Policy.PACKED && (seed != PACKED.seed || pool != null)
                ? Optional.of("seed and pool had no effect: they are for the placement random")
                : Optional.empty();
    }

    int poolFor(int nodes) {
        if (pool != null && pool < nodes) {
            throw new InvalidInputException(
                    "/spec/pool", "expected at least the job's " + nodes + " nodes, not " + pool);
        }
        return requireNonNullElse(pool, nodes);
    }

    /** The start of a Fisher-Yates shuffle. */
    int[] draw(int nodes) {
        int[] places = IntStream.range(0, poolFor(nodes)).toArray();
        Random random = new Random(new SplittableRandom(seed).nextLong());
        for (int node = 0; node < nodes; node++) {
            int other = node + random.nextInt(places.length - node);
            int place = places[other];
            places[other] = places[node];
            places[node] = place;
        }
        return places;
    }
}
