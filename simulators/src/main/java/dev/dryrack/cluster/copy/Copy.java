package dev.dryrack.cluster.copy;

import dev.dryrack.cluster.hardware.Link;
import dev.dryrack.cluster.hardware.Way;
import java.util.Comparator;
import java.util.List;

/**
 * Bytes on their way through one leg, or in chunks through a pipeline of several.
 *
 * @param path never {@code AUTO}
 */
public record Copy(String name, CopyPath path, List<Leg> legs, double bytes, double chunkBytes) {
    /** More chunks than this are followed in batches. The pipeline then fills more slowly, by under 1% of the time. */
    private static final int MAX_BATCHES = 256;

    /**
     * A move from one memory to the next. It takes one chunk at a time.
     *
     * @param overhead what each chunk costs before it moves, in microseconds
     */
    public record Leg(String name, Way way, double overhead) {}

    public double chunks() {
        return legs.size() == 1 ? 1 : Math.max(1, Math.ceil(bytes / chunkBytes));
    }

    public int batches() {
        return (int) Math.min(MAX_BATCHES, chunks());
    }

    /** The time of a copy that has no bytes. */
    public double startUp() {
        return legs.stream()
                .mapToDouble(leg -> leg.overhead() + leg.way().latency())
                .sum();
    }

    public Link narrowest() {
        return legs.stream()
                .map(leg -> leg.way().narrowest())
                .min(Comparator.comparingDouble(Link::rate))
                .orElseThrow();
    }
}
