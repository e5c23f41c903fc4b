package dev.dryrack.analysis.check.fault;

import dev.dryrack.machine.Machine;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What is known of a slow run before any fault is tried.
 *
 * @param spec that of one of the slow points
 * @param slowdown how many times as long the slow points took, in the median
 * @param suspects the GPUs that stand out, if any do
 */
public record Symptoms(Machine machine, String kind, ObjectNode spec, double slowdown, List<String> suspects) {

    /** One of the machine's values, by its JSON pointer. */
    JsonNode value(String pointer) {
        return machine.hardware().at(pointer);
    }

    boolean isKernel() {
        return kind.equals("opencl");
    }

    boolean crossesNetwork() {
        return spec.path("nodes").asInt(1) > 1 || (text("source") + text("destination")).contains("/");
    }

    boolean movesGpuData() {
        return value("/server").isObject()
                && (kind.equals("gpu-p2p")
                        || text("library").equals("nccl")
                        || text("memory").equals("device"));
    }

    private String text(String field) {
        return spec.path(field).asString("");
    }
}
