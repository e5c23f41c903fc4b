package dev.dryrack.analysis.check.fault;

import dev.dryrack.analysis.evidence.Evidence;
import dev.dryrack.analysis.evidence.Sign;
import dev.dryrack.kind.Workload;
import dev.dryrack.machine.Machine;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * What is known of a slow run before any fault is tried.
 *
 * @param workload that of one of the slow points
 * @param slowdown how many times as long the slow points took, in the median
 * @param erratic whether the slowdown jumps about from size to size
 * @param suspects the GPUs that stand out, if any do
 */
public record Symptoms(
        Machine machine,
        Workload workload,
        double slowdown,
        boolean erratic,
        List<String> suspects,
        Evidence evidence) {

    /** One of the machine's values, by its JSON pointer. */
    JsonNode value(String pointer) {
        return machine.hardware().at(pointer);
    }

    /** The density at this slowdown's logarithm, for a fault that usually costs this factor, and is more often mild than severe. */
    double likelihoodIfUsually(double factor) {
        double mean = Math.log(factor);
        return Math.exp(-Math.log(slowdown) / mean) / mean;
    }

    Clue shownBy(Sign... signs) {
        return evidence.quote(signs)
                .map(line -> new Clue(Clue.Bearing.SHOWS, line))
                .orElse(Clue.NONE);
    }

    Clue hintedBy(Sign... signs) {
        return evidence.quote(signs)
                .map(line -> new Clue(Clue.Bearing.HINTS, line))
                .orElse(Clue.NONE);
    }

    Clue ruledOutBy(Sign... signs) {
        return evidence.quote(signs).isPresent() ? Clue.RULED_OUT : Clue.NONE;
    }

    boolean usesNccl() {
        return workload.activity() == Workload.Activity.NCCL_COLLECTIVE;
    }

    boolean isKernel() {
        return workload.activity().isKernel();
    }

    boolean crossesNetwork() {
        return workload.medium() == Workload.Medium.NETWORK;
    }

    boolean movesGpuData() {
        return workload.onGpus();
    }
}
