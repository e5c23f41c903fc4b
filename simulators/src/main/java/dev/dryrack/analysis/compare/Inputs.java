package dev.dryrack.analysis.compare;

import dev.dryrack.analysis.evidence.Evidence;
import dev.dryrack.job.JobRequest;
import dev.dryrack.job.Origin;
import dev.dryrack.job.Provenance;
import dev.dryrack.kind.Workload;
import dev.dryrack.machine.Machine;
import dev.dryrack.schema.Json;
import dev.dryrack.units.Dimension;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** Everything that went into a job, by dotted path. */
public final class Inputs {
    private static final String HARDWARE = "overrides";
    private static final String RANKS_PER_NODE = "spec.ranksPerNode";

    private final Map<String, JsonNode> values = new LinkedHashMap<>();
    private final boolean hasHardware;
    private final List<String> taskPaths = new ArrayList<>();

    /**
     * @param spec with its defaults written out
     * @param machine with its overrides applied, if the job ran on one machine
     */
    public Inputs(
            JobRequest request, Origin source, Provenance provenance, ObjectNode spec, @Nullable Machine machine) {
        ObjectNode heading = Json.object().put("kind", request.kind()).put("source", source.toString());
        if (source == Origin.SIMULATED) {
            heading.put("modelVersion", provenance.modelVersion());
        }
        if (!provenance.machines().isEmpty()) {
            heading.put("machine", String.join(", ", provenance.machines()));
        }
        new Evidence(provenance.details()).asInputs().forEach(heading::put);
        heading.forEachEntry(values::put);
        flatten("spec", spec);
        hasHardware = machine != null;
        flatten(HARDWARE, machine == null ? request.overrides() : machine.hardware());
        for (JsonNode axis : request.toJson().get("sweep")) {
            axis.forEachEntry((path, swept) -> {
                values.keySet().removeIf(key -> within(key, path));
                values.put(path, swept);
            });
        }
    }

    /** Takes in what the job's kind says that its spec means. */
    void explain(List<String> taskFields, Workload workload) {
        taskFields.forEach(field -> taskPaths.add("spec." + field));
        if (workload.activity() == Workload.Activity.NCCL_COLLECTIVE
                && at(RANKS_PER_NODE).isNull()) {
            values.put(RANKS_PER_NODE, Json.number(workload.ranksPerNode()));
        }
    }

    /** Moves an input to another path, where it has this value. */
    void restate(String path, String newPath, JsonNode value) {
        values.remove(path);
        values.put(newPath, value);
    }

    /** In words, where the two fix different tasks. */
    Optional<String> taskUnlike(Inputs reference, List<String> matchedOn) {
        return taskPaths.stream()
                .filter(path -> !matchedOn.contains(path)
                        && at(path).isString()
                        && reference.at(path).isString()
                        && !at(path).equals(reference.at(path)))
                .map(path -> at(path).stringValue() + ", where the reference does "
                        + reference.at(path).stringValue())
                .findFirst();
    }

    /** The value at a path, or a null node. A swept path has its list or range. */
    JsonNode at(String path) {
        return values.getOrDefault(path, NullNode.getInstance());
    }

    static List<Comparison.Difference> differences(List<Inputs> all, List<String> matchedOn) {
        return all.stream()
                .flatMap(inputs -> inputs.values.keySet().stream())
                .distinct()
                .filter(path -> matchedOn.stream().noneMatch(matched -> within(path, matched)))
                .filter(path -> differ(all, path))
                .map(path -> new Comparison.Difference(
                        path, all.stream().map(inputs -> inputs.at(path)).toList()))
                .toList();
    }

    /** A value in a form that is equal however it was written: 100 Gb/s is 12.5 GB/s. */
    static String canonical(JsonNode value) {
        String text = Json.plain(value);
        if (value.isIntegralNumber()) {
            return text;
        }
        for (Dimension dimension : Dimension.values()) {
            Optional<BigDecimal> amount = dimension.parse(text);
            if (amount.isPresent()) {
                return amount.get().stripTrailingZeros().toPlainString()
                        + (dimension == Dimension.SIZE ? "" : " " + dimension);
            }
        }
        return text;
    }

    /** That a measurement has no machine is said once, and not for each of the machine's parameters. */
    private static boolean differ(List<Inputs> all, String path) {
        return all.stream()
                        .filter(inputs ->
                                inputs.hasHardware || !within(path, HARDWARE) || inputs.values.containsKey(path))
                        .map(inputs -> canonical(inputs.at(path)))
                        .distinct()
                        .count()
                > 1;
    }

    private void flatten(String path, JsonNode node) {
        if (node.isObject()) {
            node.forEachEntry((field, child) -> flatten(path + "." + field, child));
        } else if (node.isArray() && node.path(0).isObject()) {
            for (int i = 0; i < node.size(); i++) {
                flatten(path + "." + i, node.get(i));
            }
        } else {
            values.put(path, node);
        }
    }

    private static boolean within(String path, String parent) {
        return path.startsWith(parent) && (path.length() == parent.length() || path.charAt(parent.length()) == '.');
    }
}
