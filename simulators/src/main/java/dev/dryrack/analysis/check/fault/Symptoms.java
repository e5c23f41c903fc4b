package dev.dryrack.analysis.check.fault;

import dev.dryrack.kind.Workload;
import dev.dryrack.machine.Machine;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * What is known of a slow run before any fault is tried.
 *
 * @param workload that of one of the slow points
 * @param slowdown how many times as long the slow points took, in the median
 * @param suspects the GPUs that stand out, if any do
 */
public record Symptoms(Machine machine, Workload workload, double slowdown, List<String> suspects) {

    /** One of the machine's values, by its JSON pointer. */
    JsonNode value(String pointer) {
        return machine.hardware().at(pointer);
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
