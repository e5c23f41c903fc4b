package dev.dryrack.kind;

import dev.dryrack.schema.Binder;
import dev.dryrack.schema.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A point's numbers and their explanation.
 *
 * @param bottleneck what limits it, in words
 * @param details whatever else the kind has to say: the algorithm chosen, a plan, stalls by cause
 * @param outputs what the workload computed, by name
 * @param decidedBy JSON pointers to the machine's values that decided the result
 */
public record Outcome(
        Map<Metric, Double> metrics,
        String bottleneck,
        List<Share> breakdown,
        @Nullable Bound bound,
        List<String> warnings,
        ObjectNode details,
        ObjectNode outputs,
        List<Artifact> artifacts,
        List<String> decidedBy) {

    public static Builder builder() {
        return new Builder();
    }

    /** A metric's value, by its name. */
    public double metric(String name) {
        return metrics.entrySet().stream()
                .filter(entry -> entry.getKey().name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no metric " + name))
                .getValue();
    }

    public static final class Builder {
        private final Map<Metric, Double> metrics = new LinkedHashMap<>();
        private final List<Share> breakdown = new ArrayList<>();
        private final List<String> warnings = new ArrayList<>();
        private final ObjectNode details = Json.object();
        private final ObjectNode outputs = Json.object();
        private final List<Artifact> artifacts = new ArrayList<>();
        private final List<String> decidedBy = new ArrayList<>();
        private String bottleneck = "";
        private @Nullable Bound bound;

        private Builder() {}

        public Builder metric(Metric metric, double value) {
            metrics.put(metric, value);
            return this;
        }

        public Builder bottleneck(String words) {
            bottleneck = words;
            return this;
        }

        public Builder share(String name, double microseconds) {
            breakdown.add(new Share(name, microseconds));
            return this;
        }

        /** A bound of no time says nothing, and is left out. */
        public Builder bound(String name, double boundMicroseconds, double actualMicroseconds) {
            bound = boundMicroseconds > 0
                    ? new Bound(name, boundMicroseconds, actualMicroseconds / boundMicroseconds)
                    : null;
            return this;
        }

        public Builder warning(String warning) {
            warnings.add(warning);
            return this;
        }

        /** @param value of the kind's {@link JobKind#detailsType() type}; its null components are left out */
        public Builder details(Record value) {
            details.setAll(Binder.write(value));
            return this;
        }

        /** @param value text, a number, or a list, map, record or tree of them */
        public Builder detail(String name, Object value) {
            details.set(name, Json.tree(value));
            return this;
        }

        public Builder output(String name, Object value) {
            outputs.set(name, Json.tree(value));
            return this;
        }

        public Builder artifact(Artifact artifact) {
            artifacts.add(artifact);
            return this;
        }

        /** Names a value that decided the result, so that the point warns if that value is only assumed. */
        public Builder decidedBy(String machinePointer) {
            decidedBy.add(machinePointer);
            return this;
        }

        public Outcome build() {
            return new Outcome(
                    Collections.unmodifiableMap(new LinkedHashMap<>(metrics)),
                    bottleneck,
                    List.copyOf(breakdown),
                    bound,
                    List.copyOf(warnings),
                    details,
                    outputs,
                    List.copyOf(artifacts),
                    List.copyOf(decidedBy));
        }
    }
}
