package dev.dryrack.cluster.collective;

import java.util.Arrays;
import java.util.List;

/**
 * An algorithm's steps for one problem. It has a few phases for each doubling of the ranks, however many messages
 * they send. Each rank goes through the phases in order, skipping what it has no part in.
 */
public record Schedule(int nodes, int ranksPerNode, List<Phase> phases) {
    public Schedule {
        phases = phases.stream().filter(phase -> phase.pattern().messages() > 0).toList();
    }

    @SafeVarargs
    static List<Phase> inTurn(List<Phase>... parts) {
        return Arrays.stream(parts).flatMap(List::stream).toList();
    }

    public int ranks() {
        return nodes * ranksPerNode;
    }

    public long steps() {
        return phases.stream().mapToLong(phase -> phase.pattern().rounds()).sum();
    }

    public long messages() {
        return phases.stream().mapToLong(this::messages).sum();
    }

    public long messages(Phase phase) {
        return phase.pattern().messages() * copies(phase);
    }

    /** How many copies of its group run the phase side by side. */
    public int copies(Phase phase) {
        return ranks() / phase.group().span();
    }

    /** The most members of the phase's group that one node has. */
    public int membersPerNode(Phase phase) {
        return ranksPerNode / phase.group().stride();
    }

    /** The most messages that all ranks have under way in one step, and at least one for each rank. */
    public long messagesAtOnce() {
        return phases.stream()
                .mapToLong(phase -> messages(phase) / phase.pattern().rounds())
                .reduce(ranks(), Math::max);
    }

    /** The most messages that a rank has under way at once. */
    public int fan() {
        return phases.stream()
                .mapToInt(phase ->
                        Math.max(phase.pattern().fanOut(), phase.pattern().fanIn()))
                .max()
                .orElse(1);
    }
}
